version: 1
description: >
  A cluster is edited and deleted while someone else's member keeps RDS from deleting it. After each
  refusal the runtime writes what it read from RDS over the spec, which undoes the edit. Only the
  status should be stored from that reading.
steps:
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBCluster
      metadata: {name: shop}
      spec:
        dbClusterIdentifier: shop
        engine: aurora-postgresql
        masterUsername: owner
        manageMasterUserPassword: true
        backupRetentionPeriod: 7
  - settle
  - rds:
      action: CreateDBInstance
      input: {DBInstanceIdentifier: writer, DBClusterIdentifier: shop, DBInstanceClass: db.r6g.large,
              Engine: aurora-postgresql}
  - settle
  - delete: {objects: [DBCluster/shop], wait: false}
  - wait: 1m
  - patch:
      object: DBCluster/shop
      merge: {spec: {backupRetentionPeriod: 14}}
  - wait: 5m
  - rds:
      action: DeleteDBInstance
      input: {DBInstanceIdentifier: writer}
expect:
  - controller: reference
  - controller: ack@1.11.1
    violates: spec-is-preserved
    fields: [spec.backupRetentionPeriod]
