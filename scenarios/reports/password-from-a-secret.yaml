version: 1
description: >
  An instance gets its password from a Secret. RDS never shows a password, so it must be written once
  and then left alone.
source: https://github.com/crossplane-contrib/provider-aws/issues/329
resync: 1m
steps:
  - apply:
      - {apiVersion: v1, kind: Secret, metadata: {name: search-admin}, stringData: {password: correct-horse-9}}
      - apiVersion: database.aws.crossplane.io/v1beta1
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
            masterPasswordSecretRef: {namespace: default, name: search-admin, key: password}
  - settle
  - wait: 1h
expect:
  - controller: reference
  - controller: crossplane@0.17.0
  - controller: crossplane@0.44.0
  - controller: crossplane@0.58.0
