version: 1
description: >
  A group that CloudFormation made is adopted, and its tags are edited. Only AWS may remove an aws:
  tag.
source: https://github.com/aws-controllers-k8s/community/issues/2248
steps:
  - rds:
      action: CreateDBSubnetGroup
      input: {DBSubnetGroupName: private, DBSubnetGroupDescription: Private, SubnetIds: [subnet-01,
              subnet-02]}
  - event: {kind: service-tags, target: private, tags: {"aws:cloudformation:stack-name": network}}
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBSubnetGroup
      metadata:
        name: private
        annotations:
          services.k8s.aws/adoption-policy: adopt-or-create
      spec:
        name: private
        description: Private
        subnetIDs: [subnet-01, subnet-02]
  - settle
  - patch: {object: DBSubnetGroup/private, merge: {spec: {tags: [{key: team, value: search}]}}}
expect:
  - controller: reference
  - controller: ack@1.6.0
  - controller: ack@1.11.1
