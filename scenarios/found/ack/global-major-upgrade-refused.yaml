version: 1
description: >
  A global cluster is raised to the next major version. The request lacks AllowMajorVersionUpgrade,
  which is sent for instances and clusters, so RDS refuses it for ever. It should be sent here too.
steps:
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: GlobalCluster
      metadata: {name: shop}
      spec:
        globalClusterIdentifier: shop
        engine: aurora-postgresql
        engineVersion: "16.8"
  - settle
  - patch:
      object: GlobalCluster/shop
      merge: {spec: {engineVersion: "17.7"}}
expect:
  - controller: reference
  - controller: ack@1.11.1
    violates: no-lingering-diff
    fields: [spec.engineVersion]
