version: 1
description: >
  RDS upgrades an instance by itself, and the user later edits another field. The Modify call also
  holds the spec's older version, which RDS refuses. A version that is not higher should be left out
  of the call.
steps:
  - apply:
      apiVersion: database.aws.crossplane.io/v1beta1
      kind: RDSInstance
      metadata: {name: shop}
      spec:
        forProvider:
          region: us-east-1
          engine: postgres
          dbInstanceClass: db.m5.large
          allocatedStorage: 100
          masterUsername: owner
          applyModificationsImmediately: true
          engineVersion: "16.8"
  - settle
  - event: {kind: minor-upgrade, target: shop}
  - settle
  - patch:
      object: RDSInstance/shop
      merge: {spec: {forProvider: {backupRetentionPeriod: 7}}}
expect:
  - controller: reference
  - controller: crossplane@0.58.0
    violates: cloud-matches-manifest
    fields: [spec.forProvider.backupRetentionPeriod]
