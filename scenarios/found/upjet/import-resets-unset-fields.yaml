version: 1
description: >
  A protected instance is imported by a manifest that does not mention protection. The diff is taken
  before late initialisation fills the field in, and is applied all the same, so the protection is
  switched off unasked. In the same way a field that is removed from a manifest flips, and a cluster is
  taken out of the global cluster that was just made from it. Taking the diff after late initialisation
  would avoid it.
steps:
  - rds:
      action: CreateDBInstance
      input: {DBInstanceIdentifier: shop, Engine: postgres, DBInstanceClass: db.m5.large, AllocatedStorage: 100,
              MasterUsername: owner, ManageMasterUserPassword: true, PubliclyAccessible: false,
              DeletionProtection: true}
  - settle
  - apply:
      apiVersion: rds.aws.m.upbound.io/v1beta1
      kind: Instance
      metadata: {name: shop, annotations: {crossplane.io/external-name: shop}}
      spec:
        forProvider:
          region: us-east-1
          identifier: shop
          engine: postgres
          instanceClass: db.m5.large
          allocatedStorage: 100
          username: owner
          manageMasterUserPassword: true
expect:
  - controller: reference
  - controller: upjet@2.6.0
    violates: changes-are-asked-for
    fields: [spec.forProvider.deletionProtection]
