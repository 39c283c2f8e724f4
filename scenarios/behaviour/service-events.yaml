version: 1
description: >
  RDS upgrades the minor version, grows the storage and fails over, all with the user's leave. None of
  it is a difference, and a later edit still arrives.
steps:
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBInstance
      metadata: {name: ledger}
      spec:
        dbInstanceIdentifier: ledger
        dbInstanceClass: db.m6g.large
        engine: postgres
        engineVersion: "16.8"
        autoMinorVersionUpgrade: true
        allocatedStorage: 100
        maxAllocatedStorage: 500
        multiAZ: true
        masterUsername: owner
        manageMasterUserPassword: true
  - settle
  - event: {kind: minor-upgrade, target: ledger}
  - settle
  - event: {kind: failover, target: ledger}
  - settle
  - event: {kind: storage-autoscale, target: ledger}
  - settle
  - assert:
      rds: {action: DescribeDBInstances}
      contains: {DBInstances: [{AllocatedStorage: 110}]}
  - patch: {object: DBInstance/ledger, merge: {spec: {backupRetentionPeriod: 9}}}
expect:
  - controller: reference
