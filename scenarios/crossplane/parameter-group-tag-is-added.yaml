version: 1
description: A DBParameterGroup gets a new tag, and no other edit.
resync: 1m
steps:
  - apply:
      apiVersion: rds.aws.crossplane.io/v1alpha1
      kind: DBParameterGroup
      metadata: {name: search}
      spec:
        forProvider:
          region: us-east-1
          dbParameterGroupFamily: postgres17
          description: Tuned
          tags: [{key: team, value: search}]
  - settle
  - patch:
      object: DBParameterGroup/search
      merge: {spec: {forProvider: {tags: [{key: team, value: search}, {key: env, value: test}]}}}
expect:
  - controller: reference
  - controller: crossplane@0.44.0
    violates: status-is-truthful
    step: 4
    fields: [spec.forProvider.tags]
  - controller: crossplane@0.58.0
