version: 1
description: >
  An object names a cluster that exists already, with no adoption policy, and rightly goes terminal.
  Reading an available cluster has set ACK.ResourceSynced to true by then, so the object says that it
  is synced with settings that RDS does not have. The read should leave that condition to the runtime,
  as an instance's does.
excused: [DBCluster/shop]
steps:
  - rds:
      action: CreateDBCluster
      input: {DBClusterIdentifier: shop, Engine: aurora-postgresql, MasterUsername: owner,
              ManageMasterUserPassword: true}
  - settle
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBCluster
      metadata: {name: shop}
      spec:
        dbClusterIdentifier: shop
        engine: aurora-postgresql
        masterUsername: owner
        manageMasterUserPassword: true
        backupRetentionPeriod: 14
expect:
  - controller: reference
  - controller: ack@1.11.1
    violates: status-is-truthful
    fields: [spec.backupRetentionPeriod]
