version: 1
description: >
  A protected instance is deleted, and its protection is then switched off in the spec. No update is
  made once deletion has begun, so RDS goes on refusing and the object stays. The runtime can send
  such an edit before it deletes, but no kind of this controller asks for that.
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
        deletionProtection: true
  - settle
  - delete: DBInstance/shop
  - settle
  - patch:
      object: DBInstance/shop
      merge: {spec: {deletionProtection: false}}
expect:
  - controller: reference
  - controller: ack@1.11.1
    violates: deletion-is-honoured
