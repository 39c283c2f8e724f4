version: 1
description: >
  A tag gets another value, which puts its key both among those to add and those to remove. The
  controller adds first and removes second, so the tag is gone until the next poll. A key that is
  being added should not be removed.
steps:
  - apply:
      apiVersion: rds.aws.crossplane.io/v1alpha1
      kind: DBInstance
      metadata: {name: shop}
      spec:
        forProvider:
          region: us-east-1
          engine: postgres
          dbInstanceClass: db.m5.large
          allocatedStorage: 100
          masterUsername: owner
          autogeneratePassword: true
          tags: [{key: env, value: test}]
  - settle
  - patch:
      object: DBInstance/shop
      merge: {spec: {forProvider: {tags: [{key: env, value: live}]}}}
expect:
  - controller: reference
  - controller: crossplane@0.58.0
    violates: status-is-truthful
    fields: [spec.forProvider.tags]
