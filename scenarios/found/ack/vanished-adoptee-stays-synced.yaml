version: 1
description: >
  Someone deletes an adopted instance in RDS. The runtime will not create it again, but returns that
  error with no object, so no status is written. The object goes on saying that it is synced and
  available. The error should be stored as a condition.
steps:
  - rds:
      action: CreateDBInstance
      input: {DBInstanceIdentifier: shop, DBInstanceClass: db.m5.large, Engine: postgres,
              AllocatedStorage: 100, MasterUsername: owner, ManageMasterUserPassword: true}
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
  - settle
  - rds:
      action: DeleteDBInstance
      input: {DBInstanceIdentifier: shop, SkipFinalSnapshot: true}
expect:
  - controller: reference
  - controller: ack@1.11.1
    violates: status-is-truthful
    fields: [spec.dbInstanceIdentifier]
