version: 1
description: >
  Another AWS service tags a parameter group with a key that starts with `aws:`. The controller
  tries to remove it, and RDS refuses for ever. Such keys should be left out of the comparison.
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
  - settle
  - event: {kind: service-tags, target: shop, tags: {"aws:cloudformation:stack-name": shop}}
expect:
  - controller: reference
  - controller: crossplane@0.58.0
    violates: settles
