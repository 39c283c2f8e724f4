version: 1
description: >
  A tag with an empty value is taken off a cluster. The controller looks its key up among the wanted
  tags, gets an empty text for the missing key, and sees a match. It should test whether the key is
  there.
steps:
  - apply:
      apiVersion: rds.aws.crossplane.io/v1alpha1
      kind: DBCluster
      metadata: {name: shop}
      spec:
        forProvider:
          region: us-east-1
          engine: aurora-postgresql
          masterUsername: owner
          autogeneratePassword: true
          tags: [{key: pilot, value: ""}]
  - settle
  - patch:
      object: DBCluster/shop
      merge: {spec: {forProvider: {tags: null}}}
expect:
  - controller: reference
  - controller: crossplane@0.58.0
    binary-only: true
    violates: status-is-truthful
    fields: [spec.forProvider.tags]
