version: 1
description: >
  The user raises PostgreSQL from 16.8 to 16.11. While automatic minor upgrades are on, any difference
  within a major version is dropped, so nothing is sent and the object says that it is synced. It
  should be dropped only when RDS is ahead of the spec.
steps:
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBInstance
      metadata: {name: shop}
      spec:
        dbInstanceIdentifier: shop
        dbInstanceClass: db.m5.large
        engine: postgres
        allocatedStorage: 100
        masterUsername: owner
        manageMasterUserPassword: true
        engineVersion: "16.8"
  - settle
  - patch:
      object: DBInstance/shop
      merge: {spec: {engineVersion: "16.11"}}
expect:
  - controller: reference
  - controller: ack@1.11.1
    violates: status-is-truthful
    fields: [spec.engineVersion]
