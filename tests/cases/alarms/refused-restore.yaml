version: 1
description: RDS refuses the restore for the user's retention period. The managed password could follow it, so that is no obstacle.
excused: [Instance/shop]
steps:
  - rds:
      action: CreateDBInstance
      input: {DBInstanceIdentifier: origin, Engine: postgres, DBInstanceClass: db.m5.large, AllocatedStorage: 100,
              MasterUsername: owner, ManageMasterUserPassword: true}
  - settle
  - rds: {action: CreateDBSnapshot, input: {DBInstanceIdentifier: origin, DBSnapshotIdentifier: origin}}
  - apply:
      apiVersion: rds.aws.upbound.io/v1beta3
      kind: Instance
      metadata: {name: shop}
      spec:
        forProvider: {region: us-east-1, snapshotIdentifier: origin, instanceClass: db.m5.large,
                      backupRetentionPeriod: 99, manageMasterUserPassword: true}
