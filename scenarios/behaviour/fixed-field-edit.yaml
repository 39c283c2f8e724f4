version: 1
description: >
  A field that is fixed at creation is edited along with one that is not. The controller must say so
  about the first, and still deliver the second.
steps:
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBParameterGroup
      metadata: {name: tuned}
      spec:
        name: tuned
        family: postgres17
        description: First words
        parameterOverrides: {work_mem: "8192", log_lock_waits: "1"}
  - settle
  - patch:
      object: DBParameterGroup/tuned
      merge: {spec: {description: Second words, parameterOverrides: {work_mem: null}}}
  - settle
  - assert:
      object: DBParameterGroup/tuned
      contains: {status: {conditions: [{type: ACK.Advisory, status: "True"}]}}
expect:
  - controller: reference
  - controller: ack@1.6.0
    violates: status-is-truthful
    step: 4
    fields: [spec.description]
  # It also misses the removal of a parameter that has no default value.
  - controller: ack@1.11.1
    violates: status-is-truthful
    step: 4
    fields: [spec.description, spec.parameterOverrides]
