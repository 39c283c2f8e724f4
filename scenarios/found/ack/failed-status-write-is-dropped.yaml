version: 1
description: >
  RDS refuses to delete a protected instance, and the write of that refusal to the status meets one
  conflict after another. The runtime drops the error of that write and, as the refusal is terminal,
  does not come back. The object stays with no condition to say why. A failed status write should
  bring another reconcile.
excused: [DBInstance/shop]
steps:
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBInstance
      metadata: {name: shop}
      spec:
        dbInstanceIdentifier: shop
        dbInstanceClass: db.m5.large
        engine: postgres
        allocatedStorage: 100
        masterUsername: owner
        manageMasterUserPassword: true
        deletionProtection: true
  - settle
  - fault: {kind: conflict, after: DeleteDBInstance, times: 7, optional: true}
  - delete: DBInstance/shop
expect:
  - controller: reference
  - controller: ack@1.11.1
    binary-only: true
    violates: deletion-is-honoured
