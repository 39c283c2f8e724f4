version: 1
description: >
  An instance that exports its logs is adopted by a manifest that says nothing of logs. The unset list
  is taken for an empty one, and the exports are switched off. Like the security groups, the list
  should be compared only when the spec has it.
steps:
  - rds:
      action: CreateDBInstance
      input: {DBInstanceIdentifier: shop, DBInstanceClass: db.m5.large, Engine: postgres,
              AllocatedStorage: 100, MasterUsername: owner, ManageMasterUserPassword: true,
              EnableCloudwatchLogsExports: [postgresql]}
  - settle
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBInstance
      metadata: {name: shop, annotations: {services.k8s.aws/adoption-policy: adopt-or-create}}
      spec:
        dbInstanceIdentifier: shop
        dbInstanceClass: db.m5.large
        engine: postgres
        allocatedStorage: 100
        masterUsername: owner
        manageMasterUserPassword: true
expect:
  - controller: reference
  - controller: ack@1.11.1
    violates: changes-are-asked-for
    fields: [spec.enableCloudwatchLogsExports]
