version: 1
description: >
  A cluster asks for local write forwarding, and someone turns it off in RDS. The read never looks at
  that setting, so the object says synced and it stays off. Reading LocalWriteForwardingStatus would
  avoid it.
steps:
  - apply:
      apiVersion: rds.aws.m.upbound.io/v1beta1
      kind: Cluster
      metadata: {name: shop}
      spec:
        forProvider:
          region: us-east-1
          engine: aurora-postgresql
          masterUsername: owner
          manageMasterUserPassword: true
          enableLocalWriteForwarding: true
          applyImmediately: true
  - settle
  - rds:
      action: ModifyDBCluster
      input: {DBClusterIdentifier: shop, EnableLocalWriteForwarding: false, ApplyImmediately: true}
expect:
  - controller: reference
  - controller: upjet@2.6.0
    violates: cloud-matches-manifest
    fields: [spec.forProvider.enableLocalWriteForwarding]
