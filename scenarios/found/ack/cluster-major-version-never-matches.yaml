version: 1
description: >
  A cluster with automatic minor upgrades off is raised to version "17". RDS then reports a full
  version, which is compared literally, so the upgrade is requested again and again. An instance
  accepts a version that starts with the one in its spec, and a cluster should too.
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
        engineVersion: "16.8"
        autoMinorVersionUpgrade: false
  - settle
  - patch:
      object: DBCluster/shop
      merge: {spec: {engineVersion: "17"}}
expect:
  - controller: reference
  - controller: ack@1.11.1
    violates: no-lingering-diff
    fields: [spec.engineVersion]
