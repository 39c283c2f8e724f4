version: 1
description: >
  RDS refuses a password that is too short, and the user corrects the Secret. The refusal is terminal,
  which ends all reconciles until the spec changes, so the instance is never created. A terminal
  object should still be tried at each resync.
steps:
  - apply: {apiVersion: v1, kind: Secret, metadata: {name: admin}, stringData: {password: short}}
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
  - wait: 5m
  - patch: {object: Secret/admin, merge: {stringData: {password: long-enough-stand-in}}}
expect:
  - controller: reference
  - controller: ack@1.11.1
    violates: cloud-matches-manifest
    fields: [spec.dbInstanceIdentifier]
