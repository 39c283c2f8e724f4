version: 1
description: RDS begins to show the storage type of a cluster that never named one. That is no edit.
source: https://github.com/pulumi/pulumi-aws/issues/2426
steps:
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBCluster
      metadata: {name: catalogue}
      spec:
        dbClusterIdentifier: catalogue
        engine: aurora-mysql
        masterUsername: owner
        manageMasterUserPassword: true
  - settle
  - event: {kind: starts-reporting, target: catalogue, members: {StorageType: aurora}}
expect:
  - controller: reference
  - controller: ack@1.6.0
    violates: no-lingering-diff
    step: 4
    fields: [spec.storageType]
  - controller: ack@1.11.1
    violates: no-lingering-diff
    step: 4
    fields: [spec.storageType]
