version: 1
description: >
  An instance and its subnet group are deleted together. If the instance's object goes at once,
  nothing in Kubernetes shows what holds the group up.
source: https://github.com/aws-controllers-k8s/community/issues/2799
checks: [object-outlives-resource]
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
  - delete: [DBInstance/orders, DBSubnetGroup/private]
expect:
  - controller: reference
  - controller: ack@1.6.0
    violates: object-outlives-resource
    step: 4
  - controller: ack@1.11.1
    violates: object-outlives-resource
    step: 4
