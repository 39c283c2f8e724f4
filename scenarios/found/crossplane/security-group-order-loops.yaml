version: 1
description: >
  An RDSInstance has three security groups, which RDS lists in an order of its own. The controller
  takes that for a difference, and sends them at every poll. They should be compared as a set.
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
          vpcSecurityGroupIds: [sg-0c, sg-0a, sg-0b]
expect:
  - controller: reference
  - controller: crossplane@0.58.0
    violates: no-lingering-diff
    fields: [spec.forProvider.vpcSecurityGroupIds]
    seeds: some
