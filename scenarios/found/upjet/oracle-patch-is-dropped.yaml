version: 1
description: >
  An Oracle instance is given a later release update. The versions differ only in parts that are not
  numbers, which the guard against downgrades takes as equal, so it drops the change and the object says
  synced. Dropping only a version that is known to be lower would avoid it.
steps:
  - apply:
      apiVersion: rds.aws.m.upbound.io/v1beta1
      kind: Instance
      metadata: {name: shop}
      spec:
        forProvider:
          region: us-east-1
          identifier: shop
          engine: oracle-se2
          instanceClass: db.m5.large
          allocatedStorage: 100
          username: owner
          manageMasterUserPassword: true
          applyImmediately: true
          engineVersion: 19.0.0.0.ru-2026-01.rur-2026-01.r1
  - settle
  - patch: {object: Instance/shop, merge: {spec: {forProvider: {engineVersion: 19.0.0.0.ru-2026-04.rur-2026-04.r1}}}}
expect:
  - controller: reference
  - controller: upjet@2.6.0
    binary-only: true
    violates: cloud-matches-manifest
    fields: [spec.forProvider.engineVersion]
