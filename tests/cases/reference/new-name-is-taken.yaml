version: 1
description: A group is deleted outside, and the name that its object has been given since belongs to another.
excused: [DBParameterGroup/shop]
seed: 811587
steps:
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBParameterGroup
      metadata: {name: shop}
      spec: {name: shop, description: Tuned, family: postgres16}
  - settle
  - patch:
      object: DBParameterGroup/shop
      merge:
        spec: {name: renamed}
  - rds:
      action: DeleteDBParameterGroup
      input: {DBParameterGroupName: shop}
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBParameterGroup
      metadata: {name: twin}
      spec: {name: renamed, description: Tuned, family: postgres16}
  - settle
