version: 1
description: >
  A cluster parameter group is created and updated, has a tag added, changed and removed, is released and
  adopted again, and is deleted.

steps:
  - apply:
      - &object
        apiVersion: rds.services.k8s.aws/v1alpha1
        kind: DBClusterParameterGroup
        metadata: {name: unicode}
        spec: &spec
          name: unicode
          family: aurora-mysql8.0
          description: Full Unicode
          parameterOverrides: {character_set_server: utf8mb4}
          tags: [{key: team, value: search}]
  - settle

  - patch:
      object: DBClusterParameterGroup/unicode
      merge:
        spec: &update
          parameterOverrides: {character_set_server: utf8mb4, slow_query_log: "1"}
  - settle
  - assert:
      rds:
        action: DescribeDBClusterParameters
        input: {DBClusterParameterGroupName: unicode, Source: user}
      contains: {Parameters: [{ParameterName: slow_query_log, ParameterValue: "1"}]}

  # Add a tag.
  - patch:
      object: DBClusterParameterGroup/unicode
      merge: {spec: {tags: [{key: team, value: search}, {key: tier, value: gold}]}}
  - settle
  # Change it.
  - patch:
      object: DBClusterParameterGroup/unicode
      merge: {spec: {tags: [{key: team, value: search}, {key: tier, value: silver}]}}
  - settle
  # Remove the other.
  - patch:
      object: DBClusterParameterGroup/unicode
      merge: {spec: {tags: [{key: tier, value: silver}]}}
  - settle

  - patch:
      object: DBClusterParameterGroup/unicode
      merge: {metadata: {annotations: {services.k8s.aws/deletion-policy: retain}}}
  - delete: DBClusterParameterGroup/unicode
  - assert: {object: DBClusterParameterGroup/unicode, absent: true}
  - assert:
      rds:
        action: ListTagsForResource
        input: &arn {ResourceName: "arn:aws:rds:us-east-1:123456789012:cluster-pg:unicode"}
      contains: {TagList: [{Key: tier, Value: silver}]}

  - apply:
      <<: *object
      metadata:
        name: unicode
        annotations: {services.k8s.aws/adoption-policy: adopt-or-create}
      spec: {<<: [*update, *spec], tags: [{key: tier, value: silver}]}
  - settle
  - assert: {calls: CreateDBClusterParameterGroup, at-least: 1, at-most: 1}

  - delete: DBClusterParameterGroup/unicode
  - settle
  - rds: {action: ListTagsForResource, input: *arn, error: DBParameterGroupNotFound}

expect:
  - controller: reference
  - controller: ack@1.6.0
  - controller: ack@1.11.1
