version: 1
description: >
  A parameter group is created and updated, has a tag added, changed and removed, is released and
  adopted again, and is deleted.

steps:
  - apply:
      - &object
        apiVersion: rds.services.k8s.aws/v1alpha1
        kind: DBParameterGroup
        metadata: {name: tuned}
        spec: &spec
          name: tuned
          family: postgres17
          description: Tuned for reports
          parameterOverrides: {work_mem: "8192"}
          tags: [{key: team, value: search}]
  - settle

  - patch:
      object: DBParameterGroup/tuned
      merge:
        spec: &update
          parameterOverrides: {work_mem: "16384", max_connections: "200"}
  - settle
  - assert:
      rds: {action: DescribeDBParameters, input: {DBParameterGroupName: tuned, Source: user}}
      contains: {Parameters: [{ParameterName: max_connections, ApplyMethod: pending-reboot}]}

  # Add a tag.
  - patch:
      object: DBParameterGroup/tuned
      merge: {spec: {tags: [{key: team, value: search}, {key: tier, value: gold}]}}
  - settle
  # Change it.
  - patch:
      object: DBParameterGroup/tuned
      merge: {spec: {tags: [{key: team, value: search}, {key: tier, value: silver}]}}
  - settle
  # Remove the other.
  - patch:
      object: DBParameterGroup/tuned
      merge: {spec: {tags: [{key: tier, value: silver}]}}
  - settle

  - patch:
      object: DBParameterGroup/tuned
      merge: {metadata: {annotations: {services.k8s.aws/deletion-policy: retain}}}
  - delete: DBParameterGroup/tuned
  - assert: {object: DBParameterGroup/tuned, absent: true}
  - assert:
      rds:
        action: ListTagsForResource
        input: &arn {ResourceName: "arn:aws:rds:us-east-1:123456789012:pg:tuned"}
      contains: {TagList: [{Key: tier, Value: silver}]}

  - apply:
      <<: *object
      metadata:
        name: tuned
        annotations: {services.k8s.aws/adoption-policy: adopt-or-create}
      spec: {<<: [*update, *spec], tags: [{key: tier, value: silver}]}
  - settle
  - assert: {calls: CreateDBParameterGroup, at-least: 1, at-most: 1}

  - delete: DBParameterGroup/tuned
  - settle
  - rds: {action: ListTagsForResource, input: *arn, error: DBParameterGroupNotFound}

expect:
  - controller: reference
  - controller: ack@1.6.0
  - controller: ack@1.11.1
