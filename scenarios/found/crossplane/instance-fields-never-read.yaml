version: 1
description: >
  An instance names its network type. The controller builds its picture of RDS without that field,
  so it finds a difference at every poll. The same goes for the domain, the backup target, a managed
  password and more. Each field that is compared should be read back.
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
          networkType: IPV4
expect:
  - controller: reference
  - controller: crossplane@0.58.0
    violates: no-lingering-diff
