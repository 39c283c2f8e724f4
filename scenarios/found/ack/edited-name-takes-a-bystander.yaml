version: 1
description: >
  The identifier of a running instance is edited to that of someone else's. With no adoption policy,
  that one is resized to match the spec.
steps:
  - rds:
      action: CreateDBInstance
      input: {DBInstanceIdentifier: payroll, DBInstanceClass: db.m5.large, Engine: postgres,
              AllocatedStorage: 20, MasterUsername: owner, MasterUserPassword: their-password-1}
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBInstance
      metadata: {name: orders}
      spec:
        dbInstanceIdentifier: orders
        dbInstanceClass: db.t4g.small
        engine: postgres
        allocatedStorage: 20
        masterUsername: owner
        manageMasterUserPassword: true
  - settle
  - patch: {object: DBInstance/orders, merge: {spec: {dbInstanceIdentifier: payroll}}}
expect:
  - controller: reference
  - {controller: ack@1.11.1, violates: others-are-untouched, step: 5, fields: [DBInstance payroll]}
