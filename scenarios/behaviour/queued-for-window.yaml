version: 1
description: >
  A new class waits for the maintenance window, and counts as delivered. A controller that overlooks
  the pending value sends it again at every poll.
resync: 1m
steps:
  - apply:
      apiVersion: database.aws.crossplane.io/v1beta1
      kind: RDSInstance
      metadata: {name: reports}
      spec:
        writeConnectionSecretToRef: {namespace: default, name: reports-connection}
        forProvider:
          region: eu-west-1
          dbInstanceClass: db.t3.small
          engine: mysql
          masterUsername: owner
          allocatedStorage: 20
          preferredMaintenanceWindow: tue:02:00-tue:03:00
  - settle
  - patch: {object: RDSInstance/reports, merge: {spec: {forProvider: {dbInstanceClass: db.m5.large}}}}
  - settle
  - wait: 28h
  - assert:
      rds: {action: DescribeDBInstances, region: eu-west-1}
      contains: {DBInstances: [{DBInstanceClass: db.m5.large}]}
  - assert: {calls: ModifyDBInstance, at-most: 1}
expect:
  - controller: reference
  - controller: crossplane@0.17.0
    violates: no-lingering-diff
    step: 4
    fields: [spec.forProvider.dbInstanceClass]
