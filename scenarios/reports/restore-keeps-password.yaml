version: 1
description: >
  A snapshot is restored, with a connection Secret. The copy has the old password until someone writes
  another.
source: https://github.com/crossplane-contrib/provider-aws/issues/1542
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
      apiVersion: database.aws.crossplane.io/v1beta1
      kind: RDSInstance
      metadata: {name: copy}
      spec:
        writeConnectionSecretToRef: {namespace: default, name: copy-connection}
        forProvider:
          region: us-east-1
          dbInstanceClass: db.t3.small
          engine: postgres
          allocatedStorage: 20
          masterUsername: owner
          skipFinalSnapshotBeforeDeletion: true
          restoreFrom: {source: Snapshot, snapshot: {snapshotIdentifier: last-night}}
expect:
  - controller: reference
  - controller: crossplane@0.44.0
    violates: password-matches
    step: 6
    fields: [spec.writeConnectionSecretToRef]
  - controller: crossplane@0.58.0
    violates: password-matches
    step: 6
    fields: [spec.writeConnectionSecretToRef]
