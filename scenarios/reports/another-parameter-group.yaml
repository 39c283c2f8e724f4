version: 1
description: An instance is pointed at another parameter group.
source: https://github.com/aws-controllers-k8s/community/issues/1744
steps:
  - apply:
      - apiVersion: rds.services.k8s.aws/v1alpha1
        kind: DBParameterGroup
        metadata: {name: first}
        spec:
          name: first
          family: postgres17
          description: Tuned
      - apiVersion: rds.services.k8s.aws/v1alpha1
        kind: DBParameterGroup
        metadata: {name: second}
        spec:
          name: second
          family: postgres17
          description: Tuned
      - apiVersion: rds.services.k8s.aws/v1alpha1
        kind: DBInstance
        metadata: {name: orders}
        spec:
          dbInstanceIdentifier: orders
          dbInstanceClass: db.t3.micro
          engine: postgres
          engineVersion: "17"
          allocatedStorage: 20
          masterUsername: owner
          manageMasterUserPassword: true
          dbParameterGroupName: first
  - settle
  - patch: {object: DBInstance/orders, merge: {spec: {dbParameterGroupName: second}}}
expect:
  - controller: reference
  - controller: ack@1.6.0
  - controller: ack@1.11.1
  - controller: profiles/group-not-read.yaml
    violates: status-is-truthful
    step: 4
    fields: [spec.dbParameterGroupName]
