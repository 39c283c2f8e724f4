version: 1
description: >
  An object waits for its Secret, and meanwhile someone else creates an instance of the same name. The
  finalizer was added before the failed attempt and is the only mark of ownership, so the other's
  instance is resized without an adoption policy. The finalizer should go when no call was made, or
  ownership be checked by the controller's tags.
excused: [DBInstance/shop]
steps:
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBInstance
      metadata: {name: shop}
      spec:
        dbInstanceIdentifier: shop
        dbInstanceClass: db.t4g.small
        engine: postgres
        allocatedStorage: 100
        masterUsername: owner
        masterUserPassword: {namespace: default, name: admin, key: password}
  - wait: 1m
  - rds:
      action: CreateDBInstance
      input: {DBInstanceIdentifier: shop, DBInstanceClass: db.m5.large, Engine: postgres,
              AllocatedStorage: 100, MasterUsername: owner, MasterUserPassword: their-stand-in}
  - wait: 30m
  - apply: {apiVersion: v1, kind: Secret, metadata: {name: admin}, stringData: {password: first-stand-in}}
expect:
  - controller: reference
  - controller: ack@1.11.1
    violates: others-are-untouched
    fields: [DBInstance shop]
