version: 1
description: >
  The password in the user's Secret is changed, and the RDSInstance has no connection Secret. With
  nothing to compare it with, the controller takes it for unchanged. It should keep its own record
  of what it sent.
steps:
  - apply:
      apiVersion: v1
      kind: Secret
      metadata: {name: shop-admin}
      stringData: {password: not-a-secret}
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
          masterPasswordSecretRef: {namespace: default, name: shop-admin, key: password}
  - settle
  - patch:
      object: Secret/shop-admin
      merge: {stringData: {password: not-a-secret-either}}
expect:
  - controller: reference
  - controller: crossplane@0.58.0
    violates: password-matches
    fields: [spec.forProvider.masterPasswordSecretRef]
