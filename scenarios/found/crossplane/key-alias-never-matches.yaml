version: 1
description: >
  Performance Insights is given a key by its alias, and RDS reports the key's ARN. The controller
  takes that for a difference and sends the alias alone, which RDS refuses. A key that is already
  set should not be compared with an alias.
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
          enablePerformanceInsights: true
          performanceInsightsKMSKeyId: alias/insights
expect:
  - controller: reference
  - controller: crossplane@0.58.0
    violates: settles
