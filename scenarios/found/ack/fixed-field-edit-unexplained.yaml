version: 1
description: >
  Encryption is switched on for a running instance, which RDS cannot do. The edit is accepted and
  compared, so an empty ModifyDBInstance goes out every 30 s and no condition names the field. Other
  kinds drop such an edit and say that they are synced. Fields that are fixed at creation need an
  immutability rule or a condition.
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
        storageEncrypted: false
  - settle
  - patch:
      object: DBInstance/shop
      merge: {spec: {storageEncrypted: true}}
expect:
  - controller: reference
  - controller: ack@1.11.1
    violates: no-lingering-diff
    fields: [spec.storageEncrypted]
