version: 1
description: >
  A parameter is set to its default, to be applied immediately. RDS goes on listing it as pending-
  reboot, which is no difference.
source: https://github.com/crossplane-contrib/provider-upjet-aws/issues/1286
steps:
  - apply:
      apiVersion: rds.aws.crossplane.io/v1alpha1
      kind: DBParameterGroup
      metadata: {name: tuned}
      spec:
        forProvider:
          region: us-east-1
          dbParameterGroupFamily: mysql8.0
          description: Tuned
          parameters: [{parameterName: innodb_file_per_table, parameterValue: "1", applyMethod: immediate}]
expect:
  - controller: reference
  - controller: crossplane@0.44.0
  - controller: crossplane@0.58.0
