version: 1
description: >
  Under the adopt policy, the database's settings replace the manifest's placeholders and nothing is
  written to RDS. A later edit is delivered.
steps:
  - rds:
      action: CreateDBInstance
      input:
        DBInstanceIdentifier: legacy
        DBInstanceClass: db.m5.large
        Engine: postgres
        AllocatedStorage: 100
        MasterUsername: owner
        MasterUserPassword: correct-horse-4
        Tags: [{Key: team, Value: billing}]
  - wait: 15m
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBInstance
      metadata:
        name: legacy
        annotations:
          services.k8s.aws/adoption-policy: adopt
          services.k8s.aws/adoption-fields: '{"dbInstanceIdentifier": "legacy"}'
      spec: {dbInstanceIdentifier: legacy, dbInstanceClass: db.t3.micro, engine: mysql}
  - settle
  - assert:
      object: DBInstance/legacy
      contains: {spec: {dbInstanceClass: db.m5.large, tags: [{key: team, value: billing}]}}
  - assert:
      rds: {action: DescribeDBInstances}
      contains: {DBInstances: [{DBInstanceClass: db.m5.large}]}
  - patch: {object: DBInstance/legacy, merge: {spec: {backupRetentionPeriod: 9}}}
  - settle
  - delete: DBInstance/legacy
expect:
  - controller: reference
  - controller: ack@1.6.0
  - controller: ack@1.11.1
