version: 1
description: >
  An instance with an external name is orphaned, and taken over by an object of another name.
steps:
  - apply:
      apiVersion: database.aws.crossplane.io/v1beta1
      kind: RDSInstance
      metadata:
        name: first
        annotations:
          crossplane.io/external-name: search
      spec:
        deletionPolicy: Orphan
        forProvider:
          region: us-east-1
          dbInstanceClass: db.t3.small
          engine: postgres
          allocatedStorage: 20
          masterUsername: owner
          skipFinalSnapshotBeforeDeletion: true
  - settle
  - delete: RDSInstance/first
  - assert:
      rds: {action: DescribeDBInstances, input: {DBInstanceIdentifier: search}}
      contains: {DBInstances: [{DBInstanceStatus: available}]}
  - apply:
      apiVersion: database.aws.crossplane.io/v1beta1
      kind: RDSInstance
      metadata:
        name: second
        annotations:
          crossplane.io/external-name: search
      spec:
        forProvider:
          region: us-east-1
          dbInstanceClass: db.t3.small
          engine: postgres
          allocatedStorage: 20
          masterUsername: owner
          skipFinalSnapshotBeforeDeletion: true
          backupRetentionPeriod: 9
          applyModificationsImmediately: true
  - settle
  - assert:
      rds: {action: DescribeDBInstances, input: {DBInstanceIdentifier: search}}
      contains: {DBInstances: [{BackupRetentionPeriod: 9}]}
  - delete: RDSInstance/second
expect:
  - controller: reference
  - controller: crossplane@0.17.0
  - controller: crossplane@0.44.0
  - controller: crossplane@0.58.0
