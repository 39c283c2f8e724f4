version: 1
description: An adopted group is deleted outside, and another object makes one of that name with other values.
excused: [DBClusterParameterGroup/shop]
seed: 882667
steps:
  - rds:
      action: CreateDBClusterParameterGroup
      input:
        DBClusterParameterGroupName: shop
        DBParameterGroupFamily: aurora-postgresql16
        Description: Tuned
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBClusterParameterGroup
      metadata:
        name: shop
        annotations: {services.k8s.aws/adoption-policy: adopt}
      spec:
        name: shop
        description: Tuned
        family: aurora-postgresql16
  - settle
  - rds:
      action: DeleteDBClusterParameterGroup
      input: {DBClusterParameterGroupName: shop}
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBClusterParameterGroup
      metadata: {name: twin}
      spec:
        name: shop
        description: Tuned
        family: aurora-postgresql16
        parameterOverrides: {allow_in_place_tablespaces: "1"}
  - settle
