version: 1
description: >
  An override is taken out of the spec, and stays in RDS while the object says that it is synced. A
  parameter that is not in the spec is noticed only if it differs from a default value, and this one
  has no default. Parameters whose source is `user` should count too.
steps:
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBParameterGroup
      metadata: {name: shop}
      spec:
        name: shop
        description: Tuned
        family: postgres16
        parameterOverrides: {array_nulls: "1"}
  - settle
  - patch:
      object: DBParameterGroup/shop
      merge: {spec: {parameterOverrides: null}}
expect:
  - controller: reference
  - controller: ack@1.11.1
    violates: status-is-truthful
    fields: [spec.parameterOverrides]
