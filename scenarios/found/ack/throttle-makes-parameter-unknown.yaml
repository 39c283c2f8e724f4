version: 1
description: >
  A cluster parameter group sets a parameter that only the instance-level defaults list, and the call
  for those is throttled. That error is dropped in favour of "unknown parameter", which is terminal,
  so the value is never set. The error of the second look-up should be returned.
steps:
  - fault: {kind: throttle, action: DescribeEngineDefaultParameters, times: 3, optional: true}
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBClusterParameterGroup
      metadata: {name: shop}
      spec:
        name: shop
        description: Tuned
        family: aurora-mysql8.0
        parameterOverrides: {slow_query_log: "1"}
expect:
  - controller: reference
  - controller: ack@1.11.1
    violates: cloud-matches-manifest
    fields: [spec.parameterOverrides]
