version: 1
description: >
  The cache lags just after a Create call. To note the result, the controller reads the object from
  that cache, and meets a conflict five times in a moment. The result is lost, and the object is
  given up with its parameters unsent. A patch, or a read from the API server, would avoid it.
steps:
  - fault: {kind: delayed-watch, times: 3}
  - apply:
      apiVersion: rds.aws.crossplane.io/v1alpha1
      kind: DBParameterGroup
      metadata: {name: shop}
      spec:
        forProvider:
          region: us-east-1
          dbParameterGroupFamily: postgres17
          description: Tuned
          parameters: [{parameterName: work_mem, parameterValue: "8192", applyMethod: immediate}]
expect:
  - controller: reference
  - controller: crossplane@0.58.0
    binary-only: true
    violates: settles
