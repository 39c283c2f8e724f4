version: 1
description: The user asks for a major version and leaves minor upgrades on. RDS then takes one.
source: https://github.com/crossplane-contrib/provider-aws/issues/832
steps:
  - apply:
      apiVersion: database.aws.crossplane.io/v1beta1
      kind: RDSInstance
      metadata: {name: search}
      spec:
        forProvider:
          region: us-east-1
          dbInstanceClass: db.t3.small
          engine: postgres
          allocatedStorage: 20
          masterUsername: owner
          skipFinalSnapshotBeforeDeletion: true
          engineVersion: "16"
  - settle
  - event: {kind: minor-upgrade, target: search}
expect:
  - controller: reference
  - controller: crossplane@0.17.0
    violates: no-lingering-diff
    step: 4
    fields: [spec.forProvider.engineVersion]
  - controller: crossplane@0.44.0
  - controller: crossplane@0.58.0
