version: 1
description: >
  The family of a parameter group is edited. Late initialisation writes RDS's family back into the
  spec, although the field is set. It should fill only an empty field.
steps:
  - apply:
      apiVersion: rds.aws.crossplane.io/v1alpha1
      kind: DBParameterGroup
      metadata: {name: shop}
      spec:
        forProvider:
          region: us-east-1
          dbParameterGroupFamily: postgres17
          description: Tuned
  - settle
  - patch:
      object: DBParameterGroup/shop
      merge: {spec: {forProvider: {dbParameterGroupFamily: postgres16}}}
expect:
  - controller: reference
  - controller: crossplane@0.58.0
    binary-only: true
    violates: spec-is-preserved
    fields: [spec.forProvider.dbParameterGroupFamily]
