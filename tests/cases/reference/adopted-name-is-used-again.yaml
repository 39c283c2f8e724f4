version: 1
description: An adopted cluster goes, and another object makes one of its name. The adopted values are still asked for.
excused: [DBCluster/shop]
seed: 10267
steps:
  - rds:
      action: CreateDBCluster
      input:
        DBClusterIdentifier: shop
        Engine: aurora-postgresql
        MasterUserPassword: not-a-secret
        MasterUsername: owner
  - settle
  - apply:
      - apiVersion: v1
        kind: Secret
        metadata: {name: shop-admin}
        stringData: {password: not-a-secret}
      - apiVersion: rds.services.k8s.aws/v1alpha1
        kind: DBCluster
        metadata:
          name: shop
          annotations: {services.k8s.aws/adoption-policy: adopt}
        spec: {dbClusterIdentifier: shop, engine: aurora-postgresql}
  - rds:
      action: DeleteDBCluster
      input: {DBClusterIdentifier: shop, SkipFinalSnapshot: true}
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBCluster
      metadata: {name: twin}
      spec:
        dbClusterIdentifier: shop
        engine: aurora-postgresql
        masterUserPassword: {name: shop-admin, key: password, namespace: default}
        masterUsername: owner
  - settle
