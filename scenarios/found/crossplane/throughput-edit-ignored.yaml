version: 1
description: >
  The throughput of a gp3 volume is raised, and its IOPS stay as they are. The code that evens out
  equal IOPS also evens out the throughput, so nothing is sent. Each should have its own test.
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
          allocatedStorage: 400
          masterUsername: owner
          applyModificationsImmediately: true
          storageType: gp3
          iops: 12000
          storageThroughput: 500
  - settle
  - patch:
      object: RDSInstance/shop
      merge: {spec: {forProvider: {storageThroughput: 600}}}
expect:
  - controller: reference
  - controller: crossplane@0.58.0
    binary-only: true
    violates: status-is-truthful
    fields: [spec.forProvider.storageThroughput]
