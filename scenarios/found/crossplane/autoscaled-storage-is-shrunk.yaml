version: 1
description: >
  RDS grows an instance's storage by itself. The controller sends the smaller size in the spec, and
  RDS refuses it for ever. With autoscaling on, a larger size should count as equal, as it does for
  an RDSInstance.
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
          maxAllocatedStorage: 200
  - settle
  - event: {kind: storage-autoscale, target: shop}
expect:
  - controller: reference
  - controller: crossplane@0.58.0
    violates: settles
