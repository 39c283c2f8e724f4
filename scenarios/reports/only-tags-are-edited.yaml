version: 1
description: A tag is added, then changed, then removed, with no other edit.
source: https://github.com/crossplane-contrib/provider-aws/issues/1962
resync: 1m
steps:
  - apply:
      apiVersion: database.aws.crossplane.io/v1beta1
      kind: RDSInstance
      metadata: {name: search}
      spec:
        forProvider:
          region: us-east-1
          dbInstanceClass: db.t3.small
          engine: postgres
          allocatedStorage: 20
          masterUsername: owner
          skipFinalSnapshotBeforeDeletion: true
          tags: [{key: team, value: search}]
  - settle
  - patch:
      object: RDSInstance/search
      merge: {spec: {forProvider: {tags: [{key: team, value: search}, {key: env, value: test}]}}}
  - settle
  - patch:
      object: RDSInstance/search
      merge: {spec: {forProvider: {tags: [{key: team, value: search}, {key: env, value: live}]}}}
  - settle
  - patch:
      object: RDSInstance/search
      merge: {spec: {forProvider: {tags: [{key: team, value: search}]}}}
expect:
  - controller: reference
  - controller: crossplane@0.17.0
    violates: status-is-truthful
    step: 4
    fields: [spec.forProvider.tags]
  - controller: crossplane@0.44.0
    violates: status-is-truthful
    step: 4
    fields: [spec.forProvider.tags]
  - controller: crossplane@0.58.0
