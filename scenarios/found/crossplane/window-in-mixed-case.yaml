version: 1
description: >
  A maintenance window has capitals in its days, and RDS stores it in lower case. The controller
  sends it again at every poll. The comparison should ignore case.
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
          preferredMaintenanceWindow: "Sun:20:00-Sun:21:00"
expect:
  - controller: reference
  - controller: crossplane@0.58.0
    violates: no-lingering-diff
    fields: [spec.forProvider.preferredMaintenanceWindow]
