version: 1
description: >
  Backup retention is given only under initProvider, and someone later raises it in RDS. Late
  initialisation has copied the first value into forProvider, so the provider cuts the retention back.
  Skipping the fields that initProvider sets would avoid it.
steps:
  - apply:
      apiVersion: rds.aws.m.upbound.io/v1beta1
      kind: Instance
      metadata: {name: shop}
      spec:
        initProvider: {backupRetentionPeriod: 3}
        forProvider:
          region: us-east-1
          identifier: shop
          engine: postgres
          instanceClass: db.m5.large
          allocatedStorage: 100
          username: owner
          manageMasterUserPassword: true
          applyImmediately: true
  - settle
  - rds:
      action: ModifyDBInstance
      input: {DBInstanceIdentifier: shop, BackupRetentionPeriod: 30, ApplyImmediately: true}
expect:
  - controller: reference
  - controller: upjet@2.6.0
    violates: changes-are-asked-for
    fields: [spec.forProvider.backupRetentionPeriod]
