version: 1
description: >
  A Multi-AZ instance fails over, so its zone is no longer the one that the controller copied into
  the spec. It sends ModifyDBInstance at every poll, which cannot move it. An edit to any other
  fixed field does the same. Such fields should be left out of the diff.
steps:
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
          autogeneratePassword: true
          multiAZ: true
  - settle
  - event: {kind: failover, target: shop}
expect:
  - controller: reference
  - controller: crossplane@0.58.0
    violates: no-lingering-diff
