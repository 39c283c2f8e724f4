version: 1
description: >
  A DBInstance is restored from a snapshot. The controller then also calls CreateDBInstance, and
  records RDS's refusal as a failed creation. The restore should take the place of that call.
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
      apiVersion: v1
      kind: Secret
      metadata: {name: shop-admin}
      stringData: {password: not-a-secret}
  - apply:
      apiVersion: rds.aws.crossplane.io/v1alpha1
      kind: DBInstance
      metadata: {name: shop}
      spec:
        forProvider:
          region: us-east-1
          engine: postgres
          dbInstanceClass: db.m5.large
          allocatedStorage: 100
          masterUsername: owner
          masterUserPasswordSecretRef: {namespace: default, name: shop-admin, key: password}
          restoreFrom: {source: Snapshot, snapshot: {snapshotIdentifier: last-night}}
  - settle
  - assert: {calls: CreateDBInstance, at-most: 0}
expect:
  - controller: reference
  - controller: crossplane@0.58.0
    binary-only: true
    violates: assertion
    step: 8
