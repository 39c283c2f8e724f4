version: 1
description: >
  The value of a subnet group's tag changes only in its case, which matters to RDS. The controller
  ignores case there, and sends nothing. Values should be compared exactly.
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
      merge: {spec: {forProvider: {tags: [{key: env, value: Test}]}}}
expect:
  - controller: reference
  - controller: crossplane@0.58.0
    binary-only: true
    violates: status-is-truthful
    fields: [spec.forProvider.tags]
