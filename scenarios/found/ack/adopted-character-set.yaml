version: 1
description: >
  An adopted SQL Server instance reports a character set that the spec leaves unset. It is compared
  but not late-initialized, so a ModifyDBInstance follows every 30 s. Oracle's ncharCharacterSetName
  does the same. Both belong on the list for late initialization.
steps:
  - rds:
      action: CreateDBInstance
      input: {DBInstanceIdentifier: shop, DBInstanceClass: db.m5.large, AllocatedStorage: 100,
              Engine: sqlserver-se, MasterUsername: owner, ManageMasterUserPassword: true}
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBInstance
      metadata: {name: shop, annotations: {services.k8s.aws/adoption-policy: adopt-or-create}}
      spec:
        dbInstanceIdentifier: shop
        dbInstanceClass: db.m5.large
        allocatedStorage: 100
        masterUsername: owner
        manageMasterUserPassword: true
        engine: sqlserver-se
expect:
  - controller: reference
  - controller: ack@1.11.1
    violates: no-lingering-diff
    fields: [spec.characterSetName]
