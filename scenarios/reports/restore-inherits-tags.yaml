version: 1
description: >
  A snapshot with a tag is restored from a manifest without any. The copy must not keep the tag.
source: https://github.com/hashicorp/terraform-provider-aws/issues/22144
steps:
  - rds:
      action: CreateDBInstance
      input: {DBInstanceIdentifier: old, DBInstanceClass: db.t3.micro, Engine: postgres,
              AllocatedStorage: 20, MasterUsername: owner, MasterUserPassword: correct-horse-8}
  - settle
  - rds:
      action: CreateDBSnapshot
      input: {DBInstanceIdentifier: old, DBSnapshotIdentifier: last-night, Tags: [{Key: team,
              Value: gone}]}
  - settle
  - apply:
      apiVersion: database.aws.crossplane.io/v1beta1
      kind: RDSInstance
      metadata: {name: copy}
      spec:
        forProvider:
          region: us-east-1
          dbInstanceClass: db.t3.small
          engine: postgres
          allocatedStorage: 20
          masterUsername: owner
          skipFinalSnapshotBeforeDeletion: true
          restoreFrom: {source: Snapshot, snapshot: {snapshotIdentifier: last-night}}
  - settle
  - assert: {calls: RemoveTagsFromResource, at-least: 1}
expect:
  - controller: reference
    violates: assertion
    step: 7
  - controller: crossplane@0.44.0
    violates: assertion
    step: 7
  - controller: crossplane@0.58.0
    violates: assertion
    step: 7
