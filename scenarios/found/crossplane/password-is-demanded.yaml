version: 1
description: >
  An instance asks RDS to manage its password. The controller will not create it without a password
  of its own, and never calls RDS. That test should pass over the cases in which RDS takes no
  password.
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
          manageMasterUserPassword: true
expect:
  - controller: reference
  - controller: crossplane@0.58.0
    violates: cloud-matches-manifest
    fields: [spec.forProvider]
