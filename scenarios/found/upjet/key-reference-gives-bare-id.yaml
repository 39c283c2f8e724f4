version: 1
description: >
  A member refers to a Key object for Performance Insights. The reference yields the key's bare id, RDS
  reports its ARN, and the same Modify is sent for ever. Extracting the ARN, as the references for
  storage keys of Instance and Cluster do, would avoid it.
steps:
  - rds:
      action: CreateDBCluster
      input: {DBClusterIdentifier: main, Engine: aurora-postgresql, MasterUsername: owner,
              ManageMasterUserPassword: true}
  - settle
  - apply:
      apiVersion: kms.aws.m.upbound.io/v1beta1
      kind: Key
      metadata: {name: insights}
      spec: {forProvider: {region: us-east-1}}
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
          performanceInsightsEnabled: true
          performanceInsightsKmsKeyIdRef: {name: insights}
expect:
  - controller: reference
  - controller: upjet@2.6.0
    violates: no-lingering-diff
    fields: [spec.forProvider.performanceInsightsKmsKeyId]
