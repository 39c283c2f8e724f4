version: 1
description: The connection Secret is deleted. It held the only copy of the password.
source: https://github.com/crossplane-contrib/provider-aws/issues/658
steps:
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
  - settle
  - delete: Secret/search-connection
expect:
  - controller: reference
  - controller: crossplane@0.17.0
    violates: password-matches
    step: 4
    fields: [spec.writeConnectionSecretToRef]
  - controller: crossplane@0.44.0
    violates: password-matches
    step: 4
    fields: [spec.writeConnectionSecretToRef]
  - controller: crossplane@0.58.0
    violates: password-matches
    step: 4
    fields: [spec.writeConnectionSecretToRef]
