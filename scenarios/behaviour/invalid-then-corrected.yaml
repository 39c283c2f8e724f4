version: 1
description: >
  RDS refuses the manifest's class, which excuses the object while a condition says so. Once the
  manifest is corrected, it converges. Someone else's later edit in RDS is undone.
steps:
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBInstance
      metadata: {name: drafts}
      spec:
        dbInstanceIdentifier: drafts
        dbInstanceClass: db.t4g.smal
        engine: postgres
        allocatedStorage: 20
        backupRetentionPeriod: 7
        masterUsername: owner
        manageMasterUserPassword: true
  - settle
  - patch: {object: DBInstance/drafts, merge: {spec: {dbInstanceClass: db.t4g.small}}}
  - settle
  - rds: {action: ModifyDBInstance, input: {DBInstanceIdentifier: drafts, BackupRetentionPeriod: 2}}
  - settle
  - assert:
      rds: {action: DescribeDBInstances}
      contains: {DBInstances: [{BackupRetentionPeriod: 7}]}
expect:
  - controller: reference
  - controller: ack@1.6.0
  - controller: ack@1.11.1
