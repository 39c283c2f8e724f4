version: 1
description: >
  A DBInstance is restored with a password that the controller makes up. The update that should set
  it gets an empty password, sends none, and stores that over the one it had kept. It should fall
  back on the kept password.
steps:
  - rds:
      action: CreateDBInstance
      input:
        DBInstanceIdentifier: origin
        DBInstanceClass: db.m5.large
        Engine: postgres
        AllocatedStorage: 100
        MasterUsername: owner
        MasterUserPassword: not-a-secret
  - settle
  - rds:
      action: CreateDBSnapshot
      input: {DBInstanceIdentifier: origin, DBSnapshotIdentifier: last-night}
  - settle
  - apply:
      apiVersion: rds.aws.crossplane.io/v1alpha1
      kind: DBInstance
      metadata: {name: shop}
      spec:
        writeConnectionSecretToRef: {namespace: default, name: shop-connection}
        forProvider:
          region: us-east-1
          engine: postgres
          dbInstanceClass: db.m5.large
          allocatedStorage: 100
          masterUsername: owner
          autogeneratePassword: true
          restoreFrom: {source: Snapshot, snapshot: {snapshotIdentifier: last-night}}
expect:
  - controller: reference
  - controller: crossplane@0.58.0
    binary-only: true
    violates: password-matches
    fields: [spec.writeConnectionSecretToRef]
