version: 1
description: A restore has no input for the Database Insights mode, so a Modify has to follow.
source: https://github.com/hashicorp/terraform-provider-aws/issues/47689
steps:
  - rds:
      action: CreateDBInstance
      input: {DBInstanceIdentifier: old, DBInstanceClass: db.t3.micro, Engine: postgres,
              AllocatedStorage: 20, MasterUsername: owner, MasterUserPassword: correct-horse-8}
  - settle
  - rds:
      action: CreateDBSnapshot
      input: {DBInstanceIdentifier: old, DBSnapshotIdentifier: last-night}
  - settle
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBInstance
      metadata: {name: copy}
      spec:
        dbInstanceIdentifier: copy
        dbInstanceClass: db.m5.large
        engine: postgres
        allocatedStorage: 20
        dbSnapshotIdentifier: last-night
        databaseInsightsMode: advanced
        performanceInsightsEnabled: true
        performanceInsightsRetentionPeriod: 465
  - settle
  - assert:
      rds: {action: DescribeDBInstances, input: {DBInstanceIdentifier: copy}}
      contains: {DBInstances: [{DatabaseInsightsMode: advanced}]}
expect:
  - controller: reference
  - controller: ack@1.6.0
    violates: no-lingering-diff
    step: 6
  - controller: ack@1.11.1
