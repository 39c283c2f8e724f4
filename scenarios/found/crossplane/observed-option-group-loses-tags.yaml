version: 1
description: >
  An option group that someone else made is only to be observed. The controller changes tags in the
  middle of its comparison, so it removes theirs. Tags should be written in the update, which the
  policy forbids.
steps:
  - rds:
      action: CreateOptionGroup
      input:
        OptionGroupName: shop
        EngineName: mysql
        MajorEngineVersion: "8.0"
        OptionGroupDescription: Audited
        Tags: [{Key: team, Value: billing}]
  - apply:
      apiVersion: rds.aws.crossplane.io/v1alpha1
      kind: OptionGroup
      metadata: {name: shop}
      spec:
        managementPolicies: [Observe]
        forProvider:
          region: us-east-1
          engineName: mysql
          majorEngineVersion: "8.0"
          optionGroupDescription: Audited
expect:
  - controller: reference
  - controller: crossplane@0.58.0
    binary-only: true
    violates: others-are-untouched
