version: 1
description: A parameter that is set to its default is sent again at every resync.
source: https://github.com/aws-controllers-k8s/community/issues/2616
steps:
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBParameterGroup
      metadata: {name: tuned}
      spec:
        name: tuned
        family: postgres17
        description: Tuned
        parameterOverrides: {log_checkpoints: "1"}
expect:
  - controller: reference
  - controller: ack@1.6.0
    violates: no-lingering-diff
    fields: [spec.parameterOverrides]
  - controller: fix.yaml
