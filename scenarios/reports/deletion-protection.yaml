version: 1
description: >
  A protected instance is deleted, which RDS refuses, and then loses its protection. A controller that
  makes no update once deletion has begun is stuck for good.
source: https://github.com/aws-controllers-k8s/community/issues/2436
steps:
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBInstance
      metadata: {name: vault}
      spec:
        dbInstanceIdentifier: vault
        dbInstanceClass: db.t4g.small
        engine: postgres
        allocatedStorage: 20
        masterUsername: owner
        manageMasterUserPassword: true
        deletionProtection: true
  - settle
  - delete: DBInstance/vault
  - settle
  - patch: {object: DBInstance/vault, merge: {spec: {deletionProtection: false}}}
  - settle
  - assert: {object: DBInstance/vault, absent: true}
expect:
  - controller: reference
  - controller: ack@1.6.0
    violates: deletion-is-honoured
    step: 6
  - controller: ack@1.11.1
    violates: deletion-is-honoured
    step: 6
