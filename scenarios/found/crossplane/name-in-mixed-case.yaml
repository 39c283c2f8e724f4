version: 1
description: >
  An instance has a capital in its external name, which RDS stores in lower case. The controller
  drops it from each Describe reply as another's, and tries to create it again and again. Names
  should be compared without case.
steps:
  - apply:
      apiVersion: rds.aws.crossplane.io/v1alpha1
      kind: DBInstance
      metadata: {name: shop, annotations: {crossplane.io/external-name: Shop}}
      spec:
        forProvider:
          region: us-east-1
          engine: postgres
          dbInstanceClass: db.m5.large
          allocatedStorage: 100
          masterUsername: owner
          autogeneratePassword: true
expect:
  - controller: reference
  - controller: crossplane@0.58.0
    binary-only: true
    violates: settles
