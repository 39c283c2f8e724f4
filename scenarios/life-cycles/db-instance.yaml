version: 1
description: >
  An instance is created and updated, has a tag added, changed and removed, is released and
  adopted again, and is deleted.

steps:
  - apply:
      - apiVersion: v1
        kind: Secret
        metadata: {name: admin}
        stringData: {password: correct-horse-3}
      - &object
        apiVersion: rds.services.k8s.aws/v1alpha1
        kind: DBInstance
        metadata: {name: catalog}
        spec: &spec
          dbInstanceIdentifier: catalog
          dbInstanceClass: db.t4g.small
          engine: mysql
          engineVersion: "8.4"
          allocatedStorage: 20
          masterUsername: owner
          masterUserPassword: {namespace: default, name: admin, key: password}
          tags: [{key: team, value: search}]
  - settle

  - patch:
      object: DBInstance/catalog
      merge:
        spec: &update
          dbInstanceClass: db.m6g.large
          allocatedStorage: 40
          backupRetentionPeriod: 7
  - settle
  - assert:
      rds: {action: DescribeDBInstances}
      contains: {DBInstances: [{DBInstanceClass: db.m6g.large, AllocatedStorage: 40}]}

  # Add a tag.
  - patch:
      object: DBInstance/catalog
      merge: {spec: {tags: [{key: team, value: search}, {key: tier, value: gold}]}}
  - settle
  # Change it.
  - patch:
      object: DBInstance/catalog
      merge: {spec: {tags: [{key: team, value: search}, {key: tier, value: silver}]}}
  - settle
  # Remove the other.
  - patch:
      object: DBInstance/catalog
      merge: {spec: {tags: [{key: tier, value: silver}]}}
  - settle

  - patch:
      object: DBInstance/catalog
      merge: {metadata: {annotations: {services.k8s.aws/deletion-policy: retain}}}
  - delete: DBInstance/catalog
  - assert: {object: DBInstance/catalog, absent: true}
  - assert:
      rds:
        action: ListTagsForResource
        input: &arn {ResourceName: "arn:aws:rds:us-east-1:123456789012:db:catalog"}
      contains: {TagList: [{Key: tier, Value: silver}]}

  - apply:
      <<: *object
      metadata:
        name: catalog
        annotations: {services.k8s.aws/adoption-policy: adopt-or-create}
      spec: {<<: [*update, *spec], tags: [{key: tier, value: silver}]}
  - settle
  - assert: {calls: CreateDBInstance, at-least: 1, at-most: 1}

  - delete: DBInstance/catalog
  - settle
  - rds: {action: ListTagsForResource, input: *arn, error: DBInstanceNotFound}

expect:
  - controller: reference
  # Adoption leaves what RDS filled in as a diff.
  - controller: ack@1.6.0
    violates: no-lingering-diff
    step: 17
  - controller: ack@1.11.1
