version: 1
description: >
  A Multi-AZ DB cluster is changed from io1 to io2, which RDS can do in place. Terraform marks the
  change as a replacement for every engine but Aurora, so the provider refuses it. Sending it in
  ModifyDBCluster would avoid it.
steps:
  - apply:
      apiVersion: rds.aws.m.upbound.io/v1beta1
      kind: Cluster
      metadata: {name: shop}
      spec:
        forProvider:
          region: us-east-1
          engine: postgres
          dbClusterInstanceClass: db.m6gd.large
          allocatedStorage: 100
          storageType: io1
          iops: 1000
          masterUsername: owner
          manageMasterUserPassword: true
          applyImmediately: true
  - settle
  - patch: {object: Cluster/shop, merge: {spec: {forProvider: {storageType: io2}}}}
expect:
  - controller: reference
  - controller: upjet@2.6.0
    binary-only: true
    violates: cloud-matches-manifest
    fields: [spec.forProvider.storageType]
