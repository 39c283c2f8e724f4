version: 1
description: >
  Enhanced monitoring is switched off with an interval of 0. The controller skips a zero when it
  reads RDS's settings, so it sends the interval at every poll. The comparison should keep the zero.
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
          monitoringInterval: 0
expect:
  - controller: reference
  - controller: crossplane@0.58.0
    violates: no-lingering-diff
    fields: [spec.forProvider.monitoringInterval]
