version: 1
description: >
  The provider restarts while RDS creates an Aurora member. It then marks the object Ready because the
  instance exists, though RDS still says creating. Looking at the resource's status first would avoid
  it.
steps:
  - rds:
      action: CreateDBCluster
      input: {DBClusterIdentifier: main, Engine: aurora-postgresql, MasterUsername: owner,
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
  - wait: 1m
  - restart
expect:
  - controller: reference
  - controller: upjet@2.6.0
    violates: status-is-truthful
    fields: [status.conditions]
