version: 1
description: >
  RDS upgrades a protected instance, which the user then deletes and unprotects. The update before a
  Delete runs with no comparison behind it, so it also sends the old version, and RDS refuses the
  whole call. That update should send only what differs.
steps:
  - apply:
      apiVersion: rds.aws.crossplane.io/v1alpha1
      kind: DBInstance
      metadata: {name: shop}
      spec:
        forProvider:
          region: us-east-1
          engine: postgres
          dbInstanceClass: db.m5.large
          allocatedStorage: 100
          masterUsername: owner
          autogeneratePassword: true
          engineVersion: "16.8"
          deletionProtection: true
          skipFinalSnapshot: true
  - settle
  - event: {kind: minor-upgrade, target: shop}
  - settle
  - delete: {objects: DBInstance/shop, wait: false}
  - wait: 5m
  - patch:
      object: DBInstance/shop
      merge: {spec: {forProvider: {deletionProtection: false}}}
expect:
  - controller: reference
  - controller: crossplane@0.58.0
    binary-only: true
    violates: deletion-is-honoured
