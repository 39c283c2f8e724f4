version: 1
description: >
  The port of an instance is edited. ModifyDBInstance has another name for it, and the controller
  never fills that in, so it repeats a call that changes nothing. The subnet group and log exports
  are left out too, and all three should be added to the call.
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
          applyImmediately: true
  - settle
  - patch:
      object: DBInstance/shop
      merge: {spec: {forProvider: {port: 6000}}}
expect:
  - controller: reference
  - controller: crossplane@0.58.0
    violates: cloud-matches-manifest
    fields: [spec.forProvider.port]
