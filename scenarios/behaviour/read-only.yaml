version: 1
description: A read-only object shows a resource, is not held to its spec, and never writes or deletes.
steps:
  - rds:
      action: CreateDBSubnetGroup
      input:
        DBSubnetGroupName: shared
        DBSubnetGroupDescription: Owned by another team
        SubnetIds: [subnet-0a1, subnet-0b2]
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBSubnetGroup
      metadata:
        name: shared
        annotations: {services.k8s.aws/read-only: "true"}
      spec: {name: shared, description: Not what RDS has}
  - settle
  - assert: {object: DBSubnetGroup/shared, contains: {status: {subnetGroupStatus: Complete}}}
  - delete: DBSubnetGroup/shared
  - assert:
      rds: {action: DescribeDBSubnetGroups}
      contains: {DBSubnetGroups: [{DBSubnetGroupDescription: Owned by another team}]}
expect:
  - controller: reference
  - controller: ack@1.6.0
  - controller: ack@1.11.1
