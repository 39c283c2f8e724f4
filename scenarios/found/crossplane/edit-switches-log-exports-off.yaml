version: 1
description: >
  An RDSInstance exports its logs, and the user edits another field. The wanted exports are read
  from the list of changes, which has none, so the call disables them. They should be read from the
  spec.
steps:
  - apply:
      apiVersion: database.aws.crossplane.io/v1beta1
      kind: RDSInstance
      metadata: {name: shop}
      spec:
        forProvider:
          region: us-east-1
          engine: postgres
          dbInstanceClass: db.m5.large
          allocatedStorage: 100
          masterUsername: owner
          applyModificationsImmediately: true
          enableCloudwatchLogsExports: [postgresql]
  - settle
  - patch:
      object: RDSInstance/shop
      merge: {spec: {forProvider: {backupRetentionPeriod: 7}}}
expect:
  - controller: reference
  - controller: crossplane@0.58.0
    binary-only: true
    violates: changes-are-asked-for
    fields: [spec.forProvider.enableCloudwatchLogsExports]
