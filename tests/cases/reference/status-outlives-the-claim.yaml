version: 1
description: An object gives up a deleted instance while its status still says synced, and its new name belongs to another.
excused: [DBInstance/shop]
seed: 585238
steps:
  - apply:
      - apiVersion: v1
        kind: Secret
        metadata: {name: shop-admin}
        stringData: {password: not-a-secret}
      - apiVersion: rds.services.k8s.aws/v1alpha1
        kind: DBInstance
        metadata: {name: shop}
        spec:
          allocatedStorage: 100
          dbInstanceClass: db.m5.large
          dbInstanceIdentifier: shop
          engine: postgres
          masterUserPassword: {name: shop-admin, key: password, namespace: default}
          masterUsername: owner
  - settle
  - patch:
      object: DBInstance/shop
      merge:
        spec: {dbInstanceIdentifier: renamed}
  - settle
  - rds:
      action: DeleteDBInstance
      input: {DBInstanceIdentifier: shop, SkipFinalSnapshot: true}
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBInstance
      metadata: {name: twin}
      spec:
        allocatedStorage: 100
        dbInstanceClass: db.m5.large
        dbInstanceIdentifier: renamed
        engine: postgres
        masterUserPassword: {name: shop-admin, key: password, namespace: default}
        masterUsername: owner
  - settle
