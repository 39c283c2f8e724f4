version: 1
description: The other objects come to rest while one holds its finalizer for a Create that RDS will refuse.
excused: [DBInstance/shop]
seed: 695014
steps:
  - fault: {kind: throttle, action: CreateDBInstance}
  - apply:
      - apiVersion: rds.services.k8s.aws/v1alpha1
        kind: DBInstance
        metadata: {name: shop}
        spec:
          dbClusterIdentifier: shop
          dbInstanceClass: db.r6g.large
          dbInstanceIdentifier: shop
          deletionProtection: true
          engine: aurora-postgresql
      - apiVersion: rds.services.k8s.aws/v1alpha1
        kind: DBCluster
        metadata: {name: shop}
        spec:
          dbClusterIdentifier: shop
          dbClusterParameterGroupName: shop
          engine: aurora-postgresql
          engineVersion: "16.8"
          masterUserPassword: {name: shop-admin, key: password, namespace: default}
          masterUsername: owner
      - apiVersion: rds.services.k8s.aws/v1alpha1
        kind: DBClusterParameterGroup
        metadata: {name: shop}
        spec:
          name: shop
          description: Tuned
          family: aurora-postgresql16
      - apiVersion: v1
        kind: Secret
        metadata: {name: shop-admin}
        stringData: {password: not-a-secret}
  - settle
