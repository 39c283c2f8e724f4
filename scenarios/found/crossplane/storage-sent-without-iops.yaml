version: 1
description: >
  An io1 volume is given more storage. The controller sends only what changed, and RDS wants the
  size and the IOPS together. Both should be sent when either changes.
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
          storageType: io1
          iops: 3000
  - settle
  - patch:
      object: RDSInstance/shop
      merge: {spec: {forProvider: {allocatedStorage: 200}}}
expect:
  - controller: reference
  - controller: crossplane@0.58.0
    violates: cloud-matches-manifest
    fields: [spec.forProvider.allocatedStorage]
