version: 1
description: >
  The Data API is switched on for a cluster. The field is not among those that the controller
  compares, so it sends nothing and says that it is synced. Every field that can be modified should
  be compared.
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
          applyImmediately: true
          enableHTTPEndpoint: false
  - settle
  - patch:
      object: DBCluster/shop
      merge: {spec: {forProvider: {enableHTTPEndpoint: true}}}
expect:
  - controller: reference
  - controller: crossplane@0.58.0
    violates: status-is-truthful
    fields: [spec.forProvider.enableHTTPEndpoint]
