version: 1
description: >
  The zones are edited together with a field that can change. That one arrives, and a condition names
  the zones.
steps:
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBCluster
      metadata: {name: ledger}
      spec:
        dbClusterIdentifier: ledger
        engine: aurora-mysql
        masterUsername: owner
        manageMasterUserPassword: true
        availabilityZones: [us-east-1a, us-east-1b, us-east-1c]
  - settle
  - patch:
      object: DBCluster/ledger
      merge: {spec: {availabilityZones: [us-east-1d], backupRetentionPeriod: 9}}
  - settle
  - assert:
      rds: {action: DescribeDBClusters, input: {DBClusterIdentifier: ledger}}
      contains: {DBClusters: [{BackupRetentionPeriod: 9}]}
  - assert:
      object: DBCluster/ledger
      contains: {status: {conditions: [{type: ACK.Advisory, status: "True"}]}}
expect:
  - controller: reference
  - controller: immutable-with-advice.yaml
