version: 1
description: One override has the value that RDS uses anyway, so RDS never labels it as the user's.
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
        parameterOverrides: {log_checkpoints: "1", log_lock_waits: "1"}
expect:
  - controller: reference
  - controller: ack@1.6.0
    violates: no-lingering-diff
    step: 2
    fields: [spec.parameterOverrides]
  - controller: ack@1.11.1
