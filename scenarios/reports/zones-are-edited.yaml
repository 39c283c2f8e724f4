version: 1
description: >
  The zones of a cluster are edited, which RDS cannot do. The controller has to say so, or at least
  stop trying.
source: https://github.com/aws-controllers-k8s/community/issues/1138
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
      merge: {spec: {availabilityZones: [us-east-1a, us-east-1b, us-east-1d]}}
expect:
  - controller: reference
  - controller: ack@1.6.0
    violates: spec-is-preserved
    step: 4
    fields: [spec.availabilityZones]
  - controller: ack@1.11.1
    violates: spec-is-preserved
    step: 4
    fields: [spec.availabilityZones]
