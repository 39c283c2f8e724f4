version: 1
description: >
  The password in the Secret is changed. Only the Secret's name and key are remembered and compared,
  so RDS keeps the old password while the object says that it is synced. The Secret's version or a
  digest of the value should be compared too.
steps:
  - apply: {apiVersion: v1, kind: Secret, metadata: {name: admin}, stringData: {password: first-stand-in}}
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBInstance
      metadata: {name: shop}
      spec:
        dbInstanceIdentifier: shop
        dbInstanceClass: db.m5.large
        engine: postgres
        allocatedStorage: 100
        masterUsername: owner
        masterUserPassword: {namespace: default, name: admin, key: password}
  - settle
  - patch: {object: Secret/admin, merge: {stringData: {password: second-stand-in}}}
expect:
  - controller: reference
  - controller: ack@1.11.1
    violates: password-matches
    fields: [spec.masterUserPassword]
