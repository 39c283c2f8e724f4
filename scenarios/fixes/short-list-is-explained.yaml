version: 1
description: Two zones, and no CRD rule. The cluster syncs, and a condition says that RDS added one.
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
        availabilityZones: [us-east-1a, us-east-1b]
  - settle
  - assert:
      object: DBCluster/ledger
      contains: {status: {conditions: [{type: ACK.Advisory, status: "True"}]}}
expect:
  - controller: reference
  - controller: immutable-with-advice.yaml
  - controller: immutable-never-extended.yaml
