version: 1
description: >
  The manifest both names a final snapshot and skips it, which RDS refuses only at deletion. The
  object is excused while it says so, and goes once that is put right. Reported for a cluster; here it
  is an instance.
source: https://github.com/crossplane-contrib/provider-aws/issues/1423
steps:
  - apply:
      apiVersion: rds.aws.crossplane.io/v1alpha1
      kind: DBInstance
      metadata: {name: search}
      spec:
        forProvider:
          region: us-east-1
          dbInstanceClass: db.t3.small
          engine: postgres
          allocatedStorage: 20
          masterUsername: owner
          autogeneratePassword: true
          skipFinalSnapshot: true
          finalDBSnapshotIdentifier: farewell
  - settle
  - delete: DBInstance/search
  - settle
  - patch: {object: DBInstance/search, merge: {spec: {forProvider: {finalDBSnapshotIdentifier: null}}}}
  - settle
  - assert: {object: DBInstance/search, absent: true}
expect:
  - controller: reference
  - controller: crossplane@0.44.0
    violates: no-lingering-diff
    step: 4
  - controller: crossplane@0.58.0
    violates: no-lingering-diff
    step: 4
