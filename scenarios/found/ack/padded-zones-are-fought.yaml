version: 1
description: >
  A cluster names two zones, and RDS adds a third. The lists are compared for equality and RDS's is
  written into the spec, so the controller and a GitOps tool undo each other for ever. A list that RDS
  has only added to should count as equal, and be left alone.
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
        availabilityZones: [us-east-1a, us-east-1b]
  - gitops: 3m
expect:
  - controller: reference
  - controller: ack@1.11.1
    violates: no-lingering-diff
    fields: [spec.availabilityZones]
