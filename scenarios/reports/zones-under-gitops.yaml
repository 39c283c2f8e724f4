version: 1
description: >
  The manifest names two zones, RDS adds a third, and a GitOps tool keeps applying the manifest. A
  controller that writes the third into the spec is undone each time.
source: https://github.com/aws-controllers-k8s/community/issues/2486
steps:
  - gitops: 3m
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
expect:
  - controller: reference
  - controller: ack@1.6.0
    violates: no-lingering-diff
    step: 3
    fields: [spec.availabilityZones]
  - controller: ack@1.11.1
    violates: no-lingering-diff
    step: 3
    fields: [spec.availabilityZones]
  - controller: ../fixes/immutable-with-advice.yaml
    violates: no-lingering-diff
    step: 3
    fields: [spec.availabilityZones]
  - controller: ../fixes/immutable-never-extended.yaml
