version: 1
description: An instance is applied a moment before its subnet group.
source: https://github.com/aws-controllers-k8s/community/issues/1257
steps:
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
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
  - wait: 10s
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBSubnetGroup
      metadata: {name: private}
      spec:
        name: private
        description: Private
        subnetIDs: [subnet-01, subnet-02]
expect:
  - controller: reference
  - controller: ack@1.6.0
  - controller: ack@1.11.1
  - controller: profiles/missing-group-is-terminal.yaml
    violates: cloud-matches-manifest
    step: 4
    fields: [spec.dbInstanceIdentifier]
