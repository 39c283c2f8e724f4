version: 1
description: >
  An Aurora member names its version, and RDS gives the cluster a minor upgrade. Instance and Cluster
  ignore an older version in the spec, but ClusterInstance does not, so it sends an empty Modify for
  ever. The same guard on this kind would avoid it.
steps:
  - rds:
      action: CreateDBCluster
      input: {DBClusterIdentifier: main, Engine: aurora-postgresql, EngineVersion: "16.8", MasterUsername: owner,
              ManageMasterUserPassword: true}
  - settle
  - apply:
      apiVersion: rds.aws.m.upbound.io/v1beta1
      kind: ClusterInstance
      metadata: {name: shop}
      spec:
        forProvider:
          region: us-east-1
          clusterIdentifier: main
          engine: aurora-postgresql
          instanceClass: db.r6g.large
          engineVersion: "16.8"
  - settle
  - event: {kind: minor-upgrade, target: main}
expect:
  - controller: reference
  - controller: upjet@2.6.0
    violates: settles
