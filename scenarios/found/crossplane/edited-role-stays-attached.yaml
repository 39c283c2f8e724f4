version: 1
description: >
  The feature of a role association is edited. The controller finds no such association and adds
  one, and the first stays on the instance for good. It should remove the old one, or refuse the
  edit.
steps:
  - rds:
      action: CreateDBInstance
      input:
        DBInstanceIdentifier: main
        DBInstanceClass: db.m5.large
        Engine: postgres
        AllocatedStorage: 100
        MasterUsername: owner
        MasterUserPassword: not-a-secret
  - settle
  - apply:
      apiVersion: rds.aws.crossplane.io/v1alpha1
      kind: DBInstanceRoleAssociation
      metadata: {name: shop}
      spec:
        forProvider:
          region: us-east-1
          dbInstanceIdentifier: main
          featureName: s3Import
          roleArn: "arn:aws:iam::123456789012:role/importer"
  - settle
  - patch:
      object: DBInstanceRoleAssociation/shop
      merge: {spec: {forProvider: {featureName: s3Export}}}
expect:
  - controller: reference
  - controller: crossplane@0.58.0
    violates: nothing-leaks
