version: 1
description: >
  A protected cluster is deleted, and the user then turns its protection off. The controller only
  repeats DeleteDBCluster, which RDS goes on refusing. It should send the edit first, as the two
  kinds of instance do.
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
          deletionProtection: true
          skipFinalSnapshot: true
  - settle
  - delete: {objects: DBCluster/shop, wait: false}
  - wait: 5m
  - patch:
      object: DBCluster/shop
      merge: {spec: {forProvider: {deletionProtection: false}}}
expect:
  - controller: reference
  - controller: crossplane@0.58.0
    violates: deletion-is-honoured
