version: 1
description: The controller dies just after Create, before it has noted the result.
source: https://github.com/crossplane-contrib/provider-upjet-aws/issues/1346
steps:
  - fault: {kind: crash, action: CreateDBInstance}
  - apply:
      apiVersion: database.aws.crossplane.io/v1beta1
      kind: RDSInstance
      metadata: {name: search}
      spec:
        writeConnectionSecretToRef: {namespace: default, name: search-connection}
        forProvider:
          region: us-east-1
          dbInstanceClass: db.t3.small
          engine: postgres
          allocatedStorage: 20
          masterUsername: owner
          skipFinalSnapshotBeforeDeletion: true
expect:
  - controller: reference
  - controller: crossplane@0.17.0
    violates: password-matches
    step: 3
    fields: [spec.writeConnectionSecretToRef]
  - controller: crossplane@0.44.0
    violates: password-matches
    step: 3
    fields: [spec.writeConnectionSecretToRef]
  - controller: crossplane@0.58.0
    violates: password-matches
    step: 3
    fields: [spec.writeConnectionSecretToRef]
