version: 1
description: >
  Someone queues a minor upgrade for the maintenance window, and the user then edits a tag. After the
  tag call, a ModifyDBInstance with only ApplyImmediately goes out as well, which starts the upgrade
  at once. The update should end when only tags differ. A cluster has that test, but in a branch that
  a tag edit never reaches.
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
        engineVersion: "16.8"
  - settle
  - rds:
      action: ModifyDBInstance
      input: {DBInstanceIdentifier: shop, EngineVersion: "16.11"}
  - patch:
      object: DBInstance/shop
      merge: {spec: {tags: [{key: team, value: search}]}}
  - wait: 5m
  - assert: {calls: ModifyDBInstance, at-most: 0}
expect:
  - controller: reference
  - controller: ack@1.11.1
    violates: assertion
    step: 6
