version: 1
description: >
  A static parameter is to be applied at once, which RDS refuses. The controller drops the error,
  says that it is synced, and tries again at every poll. The error should be returned.
excused: [DBParameterGroup/shop]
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
          parameters: [{parameterName: max_connections, parameterValue: "200", applyMethod: immediate}]
expect:
  - controller: reference
  - controller: crossplane@0.58.0
    violates: status-is-truthful
    fields: [spec.forProvider.parameters]
