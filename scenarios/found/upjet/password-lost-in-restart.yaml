version: 1
description: >
  The user changes the password's Secret just as the provider restarts. Terraform's state is rebuilt
  with the Secret's present value in it, so no difference shows and RDS keeps the old password.
  Remembering a digest of the password that was last sent would avoid it.
steps:
  - apply: {apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {password: first-password}}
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
          passwordSecretRef: {name: login, key: password}
  - settle
  - patch: {object: Secret/login, merge: {stringData: {password: second-password}}}
  - restart
expect:
  - controller: reference
  - controller: upjet@2.6.0
    violates: password-matches
