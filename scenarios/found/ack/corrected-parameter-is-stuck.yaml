version: 1
description: >
  A new parameter group has a value that RDS refuses, and the user corrects it. The refusal came after
  the group was created, but the runtime takes it for a failed creation and removes the finalizer. The
  object then stays terminal with "Resource already exists". The finalizer should stay unless the
  resource is known to be absent.
steps:
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBParameterGroup
      metadata: {name: shop}
      spec:
        name: shop
        description: Tuned
        family: postgres16
        parameterOverrides: {work_mem: "1"}
  - wait: 5m
  - patch:
      object: DBParameterGroup/shop
      merge: {spec: {parameterOverrides: {work_mem: "8192"}}}
expect:
  - controller: reference
  - controller: ack@1.11.1
    violates: cloud-matches-manifest
    fields: [spec.parameterOverrides]
