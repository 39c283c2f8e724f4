version: 1
description: >
  An instance in a subnet group is edited. RDS refuses a move to the group that it is already in.
source: https://github.com/aws-controllers-k8s/community/issues/1147
steps:
  - apply:
      - apiVersion: rds.services.k8s.aws/v1alpha1
        kind: DBSubnetGroup
        metadata: {name: private}
        spec:
          name: private
          description: Private
          subnetIDs: [subnet-01, subnet-02]
      - apiVersion: rds.services.k8s.aws/v1alpha1
        kind: DBInstance
        metadata: {name: orders}
        spec:
          dbInstanceIdentifier: orders
          dbInstanceClass: db.t3.micro
          engine: postgres
          allocatedStorage: 20
          masterUsername: owner
          manageMasterUserPassword: true
          dbSubnetGroupName: private
  - settle
  - patch: {object: DBInstance/orders, merge: {spec: {backupRetentionPeriod: 9}}}
expect:
  - controller: reference
  - controller: ack@1.6.0
  - controller: ack@1.11.1
  - controller: profiles/subnet-group-always-sent.yaml
    violates: no-lingering-diff
    step: 4
    fields: [spec.backupRetentionPeriod]
