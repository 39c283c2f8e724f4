version: 1
description: An instance on a small gp3 volume is edited. RDS shows its IOPS, but takes none as input.
source: https://github.com/crossplane-contrib/provider-aws/issues/1630
steps:
  - apply:
      apiVersion: rds.aws.crossplane.io/v1alpha1
      kind: DBInstance
      metadata: {name: search}
      spec:
        forProvider:
          region: us-east-1
          dbInstanceClass: db.t3.small
          engine: postgres
          allocatedStorage: 20
          masterUsername: owner
          autogeneratePassword: true
          skipFinalSnapshot: true
          storageType: gp3
          publiclyAccessible: false
          applyImmediately: true
  - settle
  - patch: {object: DBInstance/search, merge: {spec: {forProvider: {publiclyAccessible: true}}}}
expect:
  - controller: reference
  - controller: crossplane@0.44.0
    violates: no-lingering-diff
    step: 4
    fields: [spec.forProvider.publiclyAccessible]
  - controller: crossplane@0.58.0
