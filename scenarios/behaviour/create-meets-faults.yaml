version: 1
description: >
  Every reply to Create is lost, reads lag behind a second Create, and a write of the status meets a
  conflict. None of these alone may cost a controller its resource.
steps:
  - fault: {kind: lost-reply, action: CreateDBSubnetGroup, times: 3}
  - apply: &group
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBSubnetGroup
      metadata: {name: first}
      spec: {name: first, description: Private, subnetIDs: [subnet-0a, subnet-0b]}
  - settle
  - fault: {kind: stale-read, after: CreateDBSubnetGroup, times: 3}
  - apply:
      <<: *group
      metadata: {name: second}
      spec: {name: second, description: Private, subnetIDs: [subnet-0a, subnet-0b]}
  - settle
  - fault: {kind: server-error, action: ModifyDBSubnetGroup, times: 3}
  - fault: {kind: conflict, after: ModifyDBSubnetGroup}
  - patch: {object: DBSubnetGroup/second, merge: {spec: {description: Shared}}}
expect:
  - controller: reference
  - controller: ack@1.6.0
  - controller: ack@1.11.1
