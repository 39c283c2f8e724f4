version: 1
description: The earlier object's last edit does not show yet when the next object adopts the instance.
seed: 76516
steps:
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBInstance
      metadata: {name: shop, annotations: {services.k8s.aws/deletion-policy: retain}}
      spec: {dbInstanceIdentifier: shop, dbInstanceClass: db.m5.large, engine: postgres, allocatedStorage: 100,
             masterUsername: owner, masterUserPassword: {name: shop-admin, key: password}}
  - apply: {apiVersion: v1, kind: Secret, metadata: {name: shop-admin}, stringData: {password: not-a-secret}}
  - settle
  - patch: {object: DBInstance/shop, merge: {spec: {performanceInsightsEnabled: true}}}
  - wait: 1s
  - delete: DBInstance/shop
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBInstance
      metadata: {name: shop, annotations: {services.k8s.aws/adoption-policy: adopt}}
      spec: {dbInstanceIdentifier: shop, dbInstanceClass: db.m5.large, engine: postgres}
