version: 1
description: >
  The adoption report with its objects in the reporter's order: the instance comes before the
  parameter group and the Secret that it names. The create is retried, and nothing drifts until the
  instance is adopted.
source: https://github.com/aws-controllers-k8s/community/issues/2617
region: eu-west-3
resync: 3m

steps:
  - apply: &instance
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBInstance
      metadata:
        name: orders
        annotations: &keep-and-adopt
          services.k8s.aws/adoption-policy: adopt-or-create
          services.k8s.aws/deletion-policy: retain
      spec:
        dbInstanceIdentifier: orders
        dbInstanceClass: db.t4g.medium
        engine: postgres
        engineVersion: "17"
        dbName: orders
        dbParameterGroupName: orders
        masterUsername: owner
        masterUserPassword: {namespace: default, name: orders-admin, key: password}
        allocatedStorage: 50
        storageType: gp2
        storageEncrypted: true
        multiAZ: false
        publiclyAccessible: false
        autoMinorVersionUpgrade: true
        caCertificateIdentifier: rds-ca-rsa2048-g1
        backupRetentionPeriod: 14
        copyTagsToSnapshot: true
        preferredBackupWindow: 03:00-04:00
        preferredMaintenanceWindow: sat:01:00-sat:02:00
        performanceInsightsEnabled: true
        performanceInsightsRetentionPeriod: 7
        tags: [{key: team, value: checkout}]
  - wait: 5s
  - apply:
      - &group
        apiVersion: rds.services.k8s.aws/v1alpha1
        kind: DBParameterGroup
        metadata: {name: orders, annotations: *keep-and-adopt}
        spec:
          name: orders
          family: postgres17
          description: Settings of the orders database
          parameterOverrides:
            log_connections: "1"
            log_disconnections: "1"
            log_lock_waits: "1"
            log_min_duration_statement: "2500"
            log_temp_files: "0"
            shared_preload_libraries: pg_stat_statements
      - &secret
        apiVersion: v1
        kind: Secret
        metadata: {name: orders-admin}
        stringData: {password: correct-horse-1}
  - settle
  - assert: {calls: ModifyDBParameterGroup, at-least: 1, at-most: 1}
  - delete: [DBInstance/orders, DBParameterGroup/orders, Secret/orders-admin]
  - apply: [*instance, *group, *secret]
  - settle

expect:
  - controller: reference
  - controller: ack@1.6.0
    violates: no-lingering-diff
    step: 8
    objects: [DBInstance/orders]
    fields:
      - spec.databaseInsightsMode
      - spec.deletionProtection
      - spec.kmsKeyID
      - spec.licenseModel
      - spec.monitoringInterval
      - spec.storageThroughput
  - controller: ack@1.11.1
