version: 1
description: >
  IAM authentication is switched on, to take effect in the maintenance window. Until then, no further
  update is due. Reported for a cluster; here it is an instance.
source: https://github.com/crossplane-contrib/provider-aws/issues/2327
resync: 1m
steps:
  - apply:
      - {apiVersion: v1, kind: Secret, metadata: {name: search-admin}, stringData: {password: correct-horse-9}}
      - apiVersion: rds.aws.crossplane.io/v1alpha1
        kind: DBInstance
        metadata: {name: search}
        spec:
          forProvider:
            region: us-east-1
            dbInstanceClass: db.t3.small
            engine: postgres
            allocatedStorage: 20
            masterUsername: owner
            skipFinalSnapshot: true
            masterUserPasswordSecretRef: {namespace: default, name: search-admin, key: password}
            applyImmediately: false
  - settle
  - patch:
      object: DBInstance/search
      merge: {spec: {forProvider: {enableIAMDatabaseAuthentication: true}}}
expect:
  - controller: reference
  - controller: crossplane@0.44.0
    violates: no-lingering-diff
    step: 4
    fields: [spec.forProvider.enableIAMDatabaseAuthentication]
  - controller: crossplane@0.58.0
    violates: no-lingering-diff
    step: 4
    fields: [spec.forProvider.enableIAMDatabaseAuthentication]
