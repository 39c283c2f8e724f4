version: 1
description: >
  A cluster names two zones, and RDS adds a third. The longer list counts as a change that needs
  replacement, so every update is refused. Ignoring zones that RDS added would avoid it.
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
          availabilityZones: [us-east-1a, us-east-1b]
expect:
  - controller: reference
  - controller: upjet@2.6.0
    violates: settles
