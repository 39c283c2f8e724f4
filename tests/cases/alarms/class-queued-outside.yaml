version: 1
description: RDS does not list a Multi-AZ DB cluster's queued class, so it can be undone only once it shows.
steps:
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBCluster
      metadata: {name: shop}
      spec:
        dbClusterIdentifier: shop
        engine: postgres
        engineVersion: "16.11"
        dbClusterInstanceClass: db.m6gd.large
        storageType: io1
        iops: 3000
        allocatedStorage: 100
        masterUsername: owner
        manageMasterUserPassword: true
  - settle
  - rds: {action: ModifyDBCluster, input: {DBClusterIdentifier: shop, DBClusterInstanceClass: db.r6gd.large}}
  - settle
  - wait: 8d
  - assert: {rds: {action: DescribeDBClusters}, contains: {DBClusters: [{DBClusterInstanceClass: db.m6gd.large}]}}
