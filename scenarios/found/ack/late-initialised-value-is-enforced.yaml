version: 1
description: >
  The manifest says nothing of backups, and someone raises their retention in RDS. The controller has
  copied the default into the spec, and cuts the retention back to one day.
steps:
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
  - rds: {action: ModifyDBInstance, input: {DBInstanceIdentifier: orders, BackupRetentionPeriod: 30}}
expect:
  - controller: reference
  - {controller: ack@1.11.1, violates: changes-are-asked-for, step: 4, fields: [spec.backupRetentionPeriod]}
