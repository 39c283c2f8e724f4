version: 1
description: >
  An encrypted instance is adopted by a manifest that names its key by alias. RDS reports the key's
  ARN, and the two are compared literally, so an empty ModifyDBInstance goes out every 30 s. An alias
  should be resolved, or not be compared with an ARN.
steps:
  - rds:
      action: CreateDBInstance
      input: {DBInstanceIdentifier: shop, DBInstanceClass: db.m5.large, Engine: postgres,
              AllocatedStorage: 100, MasterUsername: owner, ManageMasterUserPassword: true,
              StorageEncrypted: true, KmsKeyId: alias/data}
  - settle
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBInstance
      metadata: {name: shop, annotations: {services.k8s.aws/adoption-policy: adopt-or-create}}
      spec:
        dbInstanceIdentifier: shop
        dbInstanceClass: db.m5.large
        engine: postgres
        allocatedStorage: 100
        masterUsername: owner
        manageMasterUserPassword: true
        storageEncrypted: true
        kmsKeyID: alias/data
expect:
  - controller: reference
  - controller: ack@1.11.1
    violates: no-lingering-diff
    fields: [spec.kmsKeyID]
