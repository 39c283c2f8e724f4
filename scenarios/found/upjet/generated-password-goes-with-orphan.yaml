version: 1
description: >
  The provider generates a password, and makes the object the owner of its Secret. When the object is
  deleted and the database is kept, Kubernetes collects the Secret that holds the password. Leaving the
  owner reference off a database that is to be kept would avoid it.
steps:
  # The first two steps only make the Secret's name known to the assertion.
  - apply: {apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {password: first-password}}
  - delete: Secret/login
  - apply:
      apiVersion: rds.aws.m.upbound.io/v1beta1
      kind: Instance
      metadata: {name: shop}
      spec:
        managementPolicies: [Observe, Create, Update, LateInitialize]
        forProvider:
          region: us-east-1
          identifier: shop
          engine: postgres
          instanceClass: db.m5.large
          allocatedStorage: 100
          username: owner
          passwordSecretRef: {name: login, key: password}
          autoGeneratePassword: true
  - settle
  - delete: Instance/shop
  - settle
  - assert: {object: Secret/login, contains: {metadata: {name: login}}}
expect:
  - controller: reference
  - controller: upjet@2.6.0
    violates: assertion
