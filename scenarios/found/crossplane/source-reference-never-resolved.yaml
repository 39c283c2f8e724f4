version: 1
description: >
  A replica names its source by reference. Nothing resolves that reference, so
  CreateDBInstanceReadReplica is sent with no source and refused. It should be resolved like the
  kind's other references.
steps:
  - apply:
      apiVersion: rds.aws.crossplane.io/v1alpha1
      kind: DBInstance
      metadata: {name: origin}
      spec:
        forProvider:
          region: us-east-1
          engine: postgres
          dbInstanceClass: db.m5.large
          allocatedStorage: 100
          masterUsername: owner
          autogeneratePassword: true
  - settle
  - apply:
      apiVersion: rds.aws.crossplane.io/v1alpha1
      kind: DBInstance
      metadata: {name: shop}
      spec:
        forProvider:
          region: us-east-1
          engine: postgres
          dbInstanceClass: db.m5.large
          sourceDBInstanceIDRef: {name: origin}
expect:
  - controller: reference
  - controller: crossplane@0.58.0
    violates: cloud-matches-manifest
    fields: [spec.forProvider]
