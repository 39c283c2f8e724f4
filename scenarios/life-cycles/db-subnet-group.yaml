version: 1
description: >
  A subnet group is created and updated, has a tag added, changed and removed, is released and
  adopted again, and is deleted.

steps:
  - apply:
      - &object
        apiVersion: rds.services.k8s.aws/v1alpha1
        kind: DBSubnetGroup
        metadata: {name: private}
        spec: &spec
          name: private
          description: Two zones
          subnetIDs: [subnet-0a1, subnet-0b2]
          tags: [{key: team, value: search}]
  - settle

  - patch:
      object: DBSubnetGroup/private
      merge:
        spec: &update
          description: Three zones
          subnetIDs: [subnet-0a1, subnet-0b2, subnet-0c3]
  - settle
  - assert:
      rds: {action: DescribeDBSubnetGroups}
      contains: {DBSubnetGroups: [{Subnets: [{SubnetIdentifier: subnet-0c3}]}]}

  # Add a tag.
  - patch:
      object: DBSubnetGroup/private
      merge: {spec: {tags: [{key: team, value: search}, {key: tier, value: gold}]}}
  - settle
  # Change it.
  - patch:
      object: DBSubnetGroup/private
      merge: {spec: {tags: [{key: team, value: search}, {key: tier, value: silver}]}}
  - settle
  # Remove the other.
  - patch:
      object: DBSubnetGroup/private
      merge: {spec: {tags: [{key: tier, value: silver}]}}
  - settle

  - patch:
      object: DBSubnetGroup/private
      merge: {metadata: {annotations: {services.k8s.aws/deletion-policy: retain}}}
  - delete: DBSubnetGroup/private
  - assert: {object: DBSubnetGroup/private, absent: true}
  - assert:
      rds:
        action: ListTagsForResource
        input: &arn {ResourceName: "arn:aws:rds:us-east-1:123456789012:subgrp:private"}
      contains: {TagList: [{Key: tier, Value: silver}]}

  - apply:
      <<: *object
      metadata:
        name: private
        annotations: {services.k8s.aws/adoption-policy: adopt-or-create}
      spec: {<<: [*update, *spec], tags: [{key: tier, value: silver}]}
  - settle
  - assert: {calls: CreateDBSubnetGroup, at-least: 1, at-most: 1}

  - delete: DBSubnetGroup/private
  - settle
  - rds: {action: ListTagsForResource, input: *arn, error: DBSubnetGroupNotFoundFault}

expect:
  - controller: reference
  - controller: ack@1.6.0
  - controller: ack@1.11.1
