version: 1
description: >
  Serverless v2 scaling is added to a cluster that had none. The diff is on the whole structure, but
  the request is filled only for a diff on its minimum or maximum. So an empty request goes out
  every 30 s. A diff on the structure should send both.
steps:
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBCluster
      metadata: {name: shop}
      spec:
        dbClusterIdentifier: shop
        engine: aurora-postgresql
        masterUsername: owner
        manageMasterUserPassword: true
  - settle
  - patch:
      object: DBCluster/shop
      merge: {spec: {serverlessV2ScalingConfiguration: {minCapacity: 0.5, maxCapacity: 4}}}
expect:
  - controller: reference
  - controller: ack@1.11.1
    violates: no-lingering-diff
    fields: [spec.serverlessV2ScalingConfiguration]
