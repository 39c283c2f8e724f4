version: 1
description: >
  A cluster is given a retention period that RDS refuses. Each retry first sends another
  ModifyDBCluster, which holds the unchanged password and is accepted. The password should be sent
  only when it has changed, and the call only when it has work to do.
excused: [DBCluster/shop]
steps:
  - apply:
      apiVersion: rds.aws.crossplane.io/v1alpha1
      kind: DBCluster
      metadata: {name: shop}
      spec:
        forProvider:
          region: us-east-1
          engine: aurora-postgresql
          masterUsername: owner
          autogeneratePassword: true
  - settle
  - patch:
      object: DBCluster/shop
      merge: {spec: {forProvider: {backupRetentionPeriod: 99}}}
expect:
  - controller: reference
  - controller: crossplane@0.58.0
    violates: no-lingering-diff
