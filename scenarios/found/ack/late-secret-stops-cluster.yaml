version: 1
description: >
  A cluster is pointed at a new Secret a minute before that Secret exists. The hand-written update
  returns the bare error, which counts as terminal, so the password is never changed. Creation and an
  instance's update ask to be tried again, and this one should too.
steps:
  - apply: {apiVersion: v1, kind: Secret, metadata: {name: old}, stringData: {password: first-stand-in}}
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBCluster
      metadata: {name: shop}
      spec:
        dbClusterIdentifier: shop
        engine: aurora-postgresql
        masterUsername: owner
        masterUserPassword: {namespace: default, name: old, key: password}
  - settle
  - patch:
      object: DBCluster/shop
      merge: {spec: {masterUserPassword: {name: new}}}
  - wait: 1m
  - apply: {apiVersion: v1, kind: Secret, metadata: {name: new}, stringData: {password: second-stand-in}}
expect:
  - controller: reference
  - controller: ack@1.11.1
    binary-only: true
    violates: password-matches
    fields: [spec.masterUserPassword]
