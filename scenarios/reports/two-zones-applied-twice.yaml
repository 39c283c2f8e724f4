version: 1
description: >
  The same two zones are applied a second time, after RDS has added a third. The cluster must stay.
source: https://github.com/hashicorp/terraform-provider-aws/issues/29149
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
  - assert: {calls: DeleteDBCluster, at-most: 0}
expect:
  - controller: reference
  - controller: ack@1.6.0
  - controller: ack@1.11.1
  - controller: ../fixes/immutable-with-advice.yaml
