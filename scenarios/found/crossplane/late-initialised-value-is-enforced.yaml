version: 1
description: >
  A small gp3 volume grows to 400 GiB, where the least IOPS is higher. The controller had copied the
  old IOPS and throughput into the spec and now sends them, so RDS refuses the call. Values that
  follow from other settings should stay out of the spec.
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
          storageType: gp3
  - settle
  - patch:
      object: DBInstance/shop
      merge: {spec: {forProvider: {allocatedStorage: 400}}}
expect:
  - controller: reference
  - controller: crossplane@0.58.0
    violates: cloud-matches-manifest
    fields: [spec.forProvider.allocatedStorage]
