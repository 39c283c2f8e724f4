version: 1
description: A DBSubnetGroup gets a new tag, and no other edit.
resync: 1m
steps:
  - apply:
      apiVersion: database.aws.crossplane.io/v1beta1
      kind: DBSubnetGroup
      metadata: {name: search}
      spec:
        forProvider:
          region: us-east-1
          description: Private
          subnetIds: [subnet-01, subnet-02]
          tags: [{key: team, value: search}]
  - settle
  - patch:
      object: DBSubnetGroup/search
      merge: {spec: {forProvider: {tags: [{key: team, value: search}, {key: env, value: test}]}}}
expect:
  - controller: reference
  - controller: crossplane@0.17.0
  - controller: crossplane@0.44.0
  - controller: crossplane@0.58.0
