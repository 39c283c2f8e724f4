version: 1
description: >
  A parameter is set to the value that it already has, with the default apply method, immediate. RDS
  goes on listing it as pending-reboot, and the method is part of the parameter's hash, so it is sent
  again every few seconds. Comparing only names and values would avoid it.
steps:
  - apply:
      apiVersion: rds.aws.m.upbound.io/v1beta1
      kind: ParameterGroup
      metadata: {name: shop}
      spec:
        forProvider:
          region: us-east-1
          family: postgres16
          parameter: [{name: log_checkpoints, value: "1"}]
expect:
  - controller: reference
  - controller: upjet@2.6.0
    violates: no-lingering-diff
    fields: [spec.forProvider.parameter]
