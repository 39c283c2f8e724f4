version: 1
description: A DBInstance loses one of its tags.
resync: 1m
steps:
  - apply:
      apiVersion: rds.aws.crossplane.io/v1alpha1
      kind: DBInstance
      metadata: {name: search}
      spec:
        forProvider:
          region: us-east-1
          dbInstanceClass: db.t3.small
          engine: postgres
          allocatedStorage: 20
          masterUsername: owner
          autogeneratePassword: true
          skipFinalSnapshot: true
          tags: [{key: team, value: search}, {key: env, value: test}]
  - settle
  - patch:
      object: DBInstance/search
      merge: {spec: {forProvider: {tags: [{key: team, value: search}]}}}
expect:
  - controller: reference
  - controller: crossplane@0.44.0
    violates: status-is-truthful
    step: 4
    fields: [spec.forProvider.tags]
  - controller: crossplane@0.58.0
