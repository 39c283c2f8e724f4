version: 1
description: >
  A cluster parameter group spells out an engine default, with the apply method that RDS lists. The read
  asks only for parameters whose source is user or system, so this one always seems missing and is sent
  again every few seconds. Reading every parameter that the spec names would avoid it.
steps:
  - apply:
      apiVersion: rds.aws.m.upbound.io/v1beta1
      kind: ClusterParameterGroup
      metadata: {name: shop}
      spec:
        forProvider:
          region: us-east-1
          family: aurora-mysql8.0
          parameter: [{name: server_audit_logging, value: "0", applyMethod: pending-reboot}]
expect:
  - controller: reference
  - controller: upjet@2.6.0
    binary-only: true
    violates: no-lingering-diff
    fields: [spec.forProvider.parameter]
