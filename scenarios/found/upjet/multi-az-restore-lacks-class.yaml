version: 1
description: >
  A Multi-AZ DB cluster is to be restored from a snapshot. The request leaves out the instance class
  that the manifest gives, and RDS refuses it every time. Sending the class and IOPS, as a plain
  creation does, would avoid it.
steps:
  - rds:
      action: CreateDBCluster
      input: {DBClusterIdentifier: origin, Engine: postgres, DBClusterInstanceClass: db.m6gd.large,
              AllocatedStorage: 100, StorageType: io1, Iops: 1000, MasterUsername: owner,
              ManageMasterUserPassword: true}
  - settle
  - rds:
      action: CreateDBClusterSnapshot
      input: {DBClusterIdentifier: origin, DBClusterSnapshotIdentifier: nightly}
  - settle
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
          snapshotIdentifier: nightly
expect:
  - controller: reference
  - controller: upjet@2.6.0
    binary-only: true
    violates: cloud-matches-manifest
