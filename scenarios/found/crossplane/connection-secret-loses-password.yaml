version: 1
description: >
  The connection Secret of an RDSInstance is deleted, and comes back without the password that the
  controller made up. A lost reply to the Create call loses it too. The password should be stored
  before that call, and published at every poll.
steps:
  - apply:
      apiVersion: database.aws.crossplane.io/v1beta1
      kind: RDSInstance
      metadata: {name: shop}
      spec:
        writeConnectionSecretToRef: {namespace: default, name: shop-connection}
        forProvider:
          region: us-east-1
          engine: postgres
          dbInstanceClass: db.m5.large
          allocatedStorage: 100
          masterUsername: owner
  - settle
  - delete: Secret/shop-connection
expect:
  - controller: reference
  - controller: crossplane@0.58.0
    violates: password-matches
    fields: [spec.writeConnectionSecretToRef]
