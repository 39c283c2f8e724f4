version: 1
description: >
  A snapshot is restored with another user name in the manifest. RDS keeps the snapshot's, and the
  user has to be told.
source: https://github.com/hashicorp/terraform-provider-aws/issues/17037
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
        dbInstanceClass: db.t3.micro
        engine: postgres
        allocatedStorage: 20
        masterUsername: other
        dbSnapshotIdentifier: last-night
expect:
  - controller: reference
  - controller: ack@1.6.0
    violates: no-lingering-diff
    step: 6
  - controller: ack@1.11.1
    violates: no-lingering-diff
    step: 6
    fields: [spec.masterUsername]
