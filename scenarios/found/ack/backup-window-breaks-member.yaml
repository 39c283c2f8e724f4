version: 1
description: >
  The backup window of a cluster is edited. Its member has the old window in its spec from late
  initialization, and sends it back, which RDS refuses for a member, so the member goes terminal. The
  hand-written comparison skips this field for members, but the generated one was not told to.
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
        preferredBackupWindow: 01:00-01:30
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBInstance
      metadata: {name: writer}
      spec:
        dbInstanceIdentifier: writer
        dbClusterIdentifier: shop
        dbInstanceClass: db.r6g.large
        engine: aurora-postgresql
  - settle
  - patch:
      object: DBCluster/shop
      merge: {spec: {preferredBackupWindow: 02:00-02:30}}
expect:
  - controller: reference
  - controller: ack@1.11.1
    violates: settles
