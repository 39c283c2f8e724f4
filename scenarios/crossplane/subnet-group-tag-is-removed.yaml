version: 1
description: A DBSubnetGroup loses one of its tags.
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
          tags: [{key: team, value: search}, {key: env, value: test}]
  - settle
  - patch:
      object: DBSubnetGroup/search
      merge: {spec: {forProvider: {tags: [{key: team, value: search}]}}}
expect:
  - controller: reference
  - controller: crossplane@0.17.0
    violates: no-lingering-diff
    step: 4
    fields: [spec.forProvider.tags]
  - controller: crossplane@0.44.0
    violates: no-lingering-diff
    step: 4
    fields: [spec.forProvider.tags]
  - controller: crossplane@0.58.0
    violates: no-lingering-diff
    step: 4
    fields: [spec.forProvider.tags]
