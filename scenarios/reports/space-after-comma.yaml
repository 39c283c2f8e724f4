version: 1
description: A list parameter has a space after its comma, which RDS drops.
source: https://github.com/crossplane-contrib/provider-aws/issues/816
steps:
  - apply:
      apiVersion: rds.aws.crossplane.io/v1alpha1
      kind: DBParameterGroup
      metadata: {name: tuned}
      spec:
        forProvider:
          region: us-east-1
          dbParameterGroupFamily: postgres17
          description: Tuned
          parameters: [{parameterName: shared_preload_libraries, parameterValue: "pg_stat_statements, auto_explain", applyMethod: pending-reboot}]
expect:
  - controller: reference
  - controller: crossplane@0.44.0
    violates: no-lingering-diff
    step: 2
    fields: [spec.forProvider.parameters]
  - controller: crossplane@0.58.0
    violates: no-lingering-diff
    step: 2
    fields: [spec.forProvider.parameters]
