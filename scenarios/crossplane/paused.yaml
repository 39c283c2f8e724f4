version: 1
description: An edit waits while the object is paused, and arrives afterwards.
steps:
  - apply:
      apiVersion: database.aws.crossplane.io/v1beta1
      kind: DBSubnetGroup
      metadata: {name: private}
      spec:
        managementPolicies: ["*"]
        forProvider:
          region: us-east-1
          description: Private
          subnetIds: [subnet-01, subnet-02]
  - settle
  - patch:
      object: DBSubnetGroup/private
      merge: {metadata: {annotations: {crossplane.io/paused: "true"}}, spec: {forProvider: {description: Shared}}}
  - settle
  - assert: {calls: ModifyDBSubnetGroup, at-most: 0}
  - patch:
      object: DBSubnetGroup/private
      merge: {metadata: {annotations: {crossplane.io/paused: null}}}
expect:
  - controller: reference
  - controller: crossplane@0.44.0
  - controller: crossplane@0.58.0
