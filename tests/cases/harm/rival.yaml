version: 1
description: A group is deleted outside, and an object in another namespace makes one of that name with other values.
excused: [DBParameterGroup/first]
steps:
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBParameterGroup
      metadata: {name: first}
      spec:
        name: shop
        description: Tuned
        family: postgres16
        parameterOverrides: {autovacuum_naptime: "5"}
  - settle
  - rds: {action: DeleteDBParameterGroup, input: {DBParameterGroupName: shop}}
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBParameterGroup
      metadata:
        name: second
        namespace: other
        annotations: {services.k8s.aws/deletion-policy: retain}
      spec:
        name: shop
        description: Tuned
        family: postgres16
        parameterOverrides: {autovacuum_naptime: "2"}
  - settle
