version: 1
description: >
  Deletion protection is switched on for a global cluster. The kind keeps the generated comparison,
  which always answers that nothing differs. It needs one of its own, and the cluster's name in its
  Modify call.
steps:
  - apply:
      apiVersion: rds.aws.crossplane.io/v1alpha1
      kind: GlobalCluster
      metadata: {name: shop}
      spec:
        forProvider:
          region: us-east-1
          engine: aurora-postgresql
          deletionProtection: false
  - settle
  - patch:
      object: GlobalCluster/shop
      merge: {spec: {forProvider: {deletionProtection: true}}}
expect:
  - controller: reference
  - controller: crossplane@0.58.0
    violates: status-is-truthful
    fields: [spec.forProvider.deletionProtection]
