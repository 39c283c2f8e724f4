version: 1
description: >
  A protected instance is deleted, RDS refuses, and the user then turns deletionProtection off. An
  object that is being deleted gets no update, and Terraform's delete lifts the protection only when
  applyImmediately is true, so the refusal repeats for ever. Lifting it whenever the spec says false
  would avoid it.
steps:
  - apply:
      apiVersion: rds.aws.m.upbound.io/v1beta1
      kind: Instance
      metadata: {name: shop}
      spec:
        forProvider:
          region: us-east-1
          identifier: shop
          engine: postgres
          instanceClass: db.m5.large
          allocatedStorage: 100
          username: owner
          manageMasterUserPassword: true
          skipFinalSnapshot: true
          deletionProtection: true
  - settle
  - delete: {objects: [Instance/shop], wait: false}
  - settle
  - patch: {object: Instance/shop, merge: {spec: {forProvider: {deletionProtection: false}}}}
expect:
  - controller: reference
  - controller: upjet@2.6.0
    violates: deletion-is-honoured
