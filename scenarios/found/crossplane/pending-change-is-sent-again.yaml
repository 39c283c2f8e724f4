version: 1
description: >
  A new class is to wait for the maintenance window. The controller compares the spec only with the
  current class, and sends the change at every poll. It should count pending values, as a DBInstance
  does.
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
  - settle
  - patch:
      object: RDSInstance/shop
      merge: {spec: {forProvider: {dbInstanceClass: db.m5.xlarge}}}
expect:
  - controller: reference
  - controller: crossplane@0.58.0
    violates: no-lingering-diff
    fields: [spec.forProvider.dbInstanceClass]
