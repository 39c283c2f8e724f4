version: 1
description: >
  An RDSInstance is restored from a snapshot, which keeps the old password. The controller makes up
  a new one and publishes it, but never sends it. It should set it once the instance is available.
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
      apiVersion: database.aws.crossplane.io/v1beta1
      kind: RDSInstance
      metadata: {name: shop}
      spec:
        writeConnectionSecretToRef: {namespace: default, name: shop-connection}
        forProvider:
          region: us-east-1
          engine: postgres
          dbInstanceClass: db.m5.large
          allocatedStorage: 100
          masterUsername: owner
          restoreFrom: {source: Snapshot, snapshot: {snapshotIdentifier: last-night}}
expect:
  - controller: reference
  - controller: crossplane@0.58.0
    violates: password-matches
    fields: [spec.writeConnectionSecretToRef]
