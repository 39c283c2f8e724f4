version: 1
description: >
  An instance names its final snapshot in an annotation, and says nothing of skipping it. Skipping is
  the default even then, and RDS refuses a request with both, so the deletion is stuck. A name should
  turn that default off.
steps:
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBInstance
      metadata: {name: shop, annotations: {rds.services.k8s.aws/final-db-snapshot-identifier: farewell}}
      spec:
        dbInstanceIdentifier: shop
        dbInstanceClass: db.m5.large
        engine: postgres
        allocatedStorage: 100
        masterUsername: owner
        manageMasterUserPassword: true
  - settle
  - delete: DBInstance/shop
expect:
  - controller: reference
  - controller: ack@1.11.1
    violates: deletion-is-honoured
