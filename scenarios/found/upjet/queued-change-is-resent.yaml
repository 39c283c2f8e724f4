version: 1
description: >
  A new class is to wait for the maintenance window, and RDS lists it as pending. The read takes only
  the current class, so the same Modify goes out about every 80 seconds until the window comes. Reading
  pending values, as is done for the engine version, would avoid it.
steps:
  - apply:
      apiVersion: rds.aws.m.upbound.io/v1beta1
      kind: Instance
      metadata: {name: shop}
      spec:
        forProvider:
          region: us-east-1
          identifier: shop
          engine: postgres
          instanceClass: db.m5.large
          allocatedStorage: 100
          username: owner
          manageMasterUserPassword: true
  - settle
  - patch: {object: Instance/shop, merge: {spec: {forProvider: {instanceClass: db.m5.xlarge}}}}
expect:
  - controller: reference
  - controller: upjet@2.6.0
    violates: no-lingering-diff
    fields: [spec.forProvider.instanceClass]
