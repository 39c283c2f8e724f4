version: 1
description: >
  A list parameter has a space after its comma, which RDS drops. The controller sends it again at
  every poll, as it does for `on` where RDS stores 1. Values should be compared in their stored
  form.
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
          parameters:
            - {parameterName: log_destination, parameterValue: "stderr, csvlog", applyMethod: immediate}
expect:
  - controller: reference
  - controller: crossplane@0.58.0
    violates: no-lingering-diff
    fields: [spec.forProvider.parameters]
