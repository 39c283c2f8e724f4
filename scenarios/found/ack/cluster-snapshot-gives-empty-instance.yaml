version: 1
description: >
  An instance is to be restored from the snapshot of a Multi-AZ DB cluster. Only dbSnapshotIdentifier
  selects a restore, so an empty database is created and the object says that it is synced.
  dbClusterSnapshotIdentifier should select it too.
steps:
  - rds:
      action: CreateDBCluster
      input: {DBClusterIdentifier: origin, Engine: postgres, DBClusterInstanceClass: db.m6gd.large,
              AllocatedStorage: 100, StorageType: gp3, MasterUsername: owner,
              ManageMasterUserPassword: true}
  - settle
  - rds:
      action: CreateDBClusterSnapshot
      input: {DBClusterIdentifier: origin, DBClusterSnapshotIdentifier: monday}
  - settle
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
        dbClusterSnapshotIdentifier: monday
expect:
  - controller: reference
  - controller: ack@1.11.1
    violates: data-is-kept
    fields: [source]
