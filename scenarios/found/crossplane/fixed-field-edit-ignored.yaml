version: 1
description: >
  The description of a parameter group is edited, which RDS cannot change. The controller does not
  compare it, and goes on saying that it is synced. Clusters and RDSInstances hide such edits too. A
  condition or a rule in the CRD should tell the user.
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
  - patch:
      object: DBParameterGroup/shop
      merge: {spec: {forProvider: {description: Strict}}}
expect:
  - controller: reference
  - controller: crossplane@0.58.0
    violates: status-is-truthful
    fields: [spec.forProvider.description]
