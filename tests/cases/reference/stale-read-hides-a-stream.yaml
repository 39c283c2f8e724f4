version: 1
description: A stale read shows no activity stream as its object is deleted.
seed: 0
steps:
  - rds:
      action: CreateDBCluster
      input: {DBClusterIdentifier: main, Engine: aurora-postgresql, MasterUsername: owner, MasterUserPassword: not-a-secret}
  - apply:
      apiVersion: rds.aws.upbound.io/v1beta1
      kind: ClusterActivityStream
      metadata: {name: shop}
      spec:
        forProvider: {region: us-east-1, mode: async, kmsKeyId: alias/audit, resourceArn: "arn:aws:rds:us-east-1:123456789012:cluster:main"}
  - settle
  - fault: {kind: stale-read}
  - delete: ClusterActivityStream/shop
