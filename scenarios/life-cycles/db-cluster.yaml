version: 1
description: >
  An Aurora cluster is created and updated, has a tag added, changed and removed, is released and
  adopted again, and is deleted.

steps:
  - apply:
      - apiVersion: v1
        kind: Secret
        metadata: {name: admin}
        stringData: {password: correct-horse-3}
      - &object
        apiVersion: rds.services.k8s.aws/v1alpha1
        kind: DBCluster
        metadata: {name: ledger}
        spec: &spec
          dbClusterIdentifier: ledger
          engine: aurora-postgresql
          engineVersion: "16.8"
          databaseName: ledger
          masterUsername: owner
          masterUserPassword: {namespace: default, name: admin, key: password}
          tags: [{key: team, value: search}]
  - settle

  - patch:
      object: DBCluster/ledger
      merge:
        spec: &update
          backupRetentionPeriod: 7
          copyTagsToSnapshot: true
  - settle
  - assert:
      rds: {action: DescribeDBClusters}
      contains: {DBClusters: [{BackupRetentionPeriod: 7, CopyTagsToSnapshot: true}]}

  # Add a tag.
  - patch:
      object: DBCluster/ledger
      merge: {spec: {tags: [{key: team, value: search}, {key: tier, value: gold}]}}
  - settle
  # Change it.
  - patch:
      object: DBCluster/ledger
      merge: {spec: {tags: [{key: team, value: search}, {key: tier, value: silver}]}}
  - settle
  # Remove the other.
  - patch:
      object: DBCluster/ledger
      merge: {spec: {tags: [{key: tier, value: silver}]}}
  - settle

  - patch:
      object: DBCluster/ledger
      merge: {metadata: {annotations: {services.k8s.aws/deletion-policy: retain}}}
  - delete: DBCluster/ledger
  - assert: {object: DBCluster/ledger, absent: true}
  - assert:
      rds:
        action: ListTagsForResource
        input: &arn {ResourceName: "arn:aws:rds:us-east-1:123456789012:cluster:ledger"}
      contains: {TagList: [{Key: tier, Value: silver}]}

  - apply:
      <<: *object
      metadata:
        name: ledger
        annotations: {services.k8s.aws/adoption-policy: adopt-or-create}
      spec: {<<: [*update, *spec], tags: [{key: tier, value: silver}]}
  - settle
  - assert: {calls: CreateDBCluster, at-least: 1, at-most: 1}

  - delete: DBCluster/ledger
  - settle
  - rds: {action: ListTagsForResource, input: *arn, error: DBClusterNotFoundFault}

expect:
  - controller: reference
  # Adoption leaves what RDS filled in as a diff.
  - controller: ack@1.6.0
    violates: no-lingering-diff
    step: 17
  - controller: ack@1.11.1
    violates: no-lingering-diff
    step: 17
    fields: [spec.autoMinorVersionUpgrade]
