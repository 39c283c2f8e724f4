version: 1
description: A stale read shows the group of the same name that was deleted a moment ago, and so not the new one's mark.
seed: 12422
steps:
  - apply: &group
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBClusterParameterGroup
      metadata: {name: shop}
      spec: {name: shop, description: Tuned, family: aurora-mysql8.0}
  - settle
  - delete: DBClusterParameterGroup/shop
  - fault: {kind: stale-read, after: CreateDBClusterParameterGroup, times: 3}
  - fault: {kind: lost-reply, action: CreateDBClusterParameterGroup}
  - apply: *group
  - wait: 20s
  - delete: DBClusterParameterGroup/shop
