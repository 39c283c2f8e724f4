version: 1
description: >
  A tag is taken off a subnet group. The controller sees the difference, but has no call that
  removes a tag, so it modifies the group at every poll. It should call RemoveTagsFromResource.
steps:
  - apply:
      apiVersion: database.aws.crossplane.io/v1beta1
      kind: DBSubnetGroup
      metadata: {name: shop}
      spec:
        forProvider:
          region: us-east-1
          description: Private
          subnetIds: [subnet-01, subnet-02]
          tags: [{key: env, value: test}]
  - settle
  - patch:
      object: DBSubnetGroup/shop
      merge: {spec: {forProvider: {tags: null}}}
expect:
  - controller: reference
  - controller: crossplane@0.58.0
    violates: status-is-truthful
    fields: [spec.forProvider.tags]
