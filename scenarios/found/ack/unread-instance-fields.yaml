version: 1
description: >
  The port and IAM authentication of an instance are edited. Describe reports them under other names
  (Endpoint.Port, IAMDatabaseAuthenticationEnabled), which are never copied to the observed spec. So
  there is no diff, nothing is sent, and the object says that it is synced. They need to be read
  back, and the port sent as DBPortNumber.
steps:
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBInstance
      metadata: {name: shop}
      spec:
        dbInstanceIdentifier: shop
        dbInstanceClass: db.m5.large
        allocatedStorage: 100
        masterUsername: owner
        manageMasterUserPassword: true
        engine: postgres
  - settle
  - patch:
      object: DBInstance/shop
      merge: {spec: {port: 6000, enableIAMDatabaseAuthentication: true}}
expect:
  - controller: reference
  - controller: ack@1.11.1
    violates: status-is-truthful
    fields: [spec.enableIAMDatabaseAuthentication, spec.port]
