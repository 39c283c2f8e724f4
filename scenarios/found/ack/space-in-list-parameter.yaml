version: 1
description: >
  RDS stores a list parameter without the space after a comma, and the comparison is literal. The
  same ModifyDBParameterGroup goes out every 5 s. Values of the type `list` should be compared
  without spaces.
steps:
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBParameterGroup
      metadata: {name: shop}
      spec:
        name: shop
        description: Tuned
        family: mysql8.0
        parameterOverrides: {log_output: "TABLE, FILE"}
expect:
  - controller: reference
  - controller: ack@1.11.1
    violates: no-lingering-diff
    fields: [spec.parameterOverrides]
