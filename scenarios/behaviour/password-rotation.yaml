version: 1
description: >
  The password in the Secret changes. It must reach RDS once, also across restarts. A controller that
  compares only the Secret's name never notices.
steps:
  - apply:
      - apiVersion: v1
        kind: Secret
        metadata: {name: admin}
        stringData: {password: correct-horse-5}
      - apiVersion: rds.services.k8s.aws/v1alpha1
        kind: DBInstance
        metadata: {name: accounts}
        spec:
          dbInstanceIdentifier: accounts
          dbInstanceClass: db.t4g.small
          engine: postgres
          allocatedStorage: 20
          masterUsername: owner
          masterUserPassword: {namespace: default, name: admin, key: password}
  - settle
  - restart
  - patch: {object: Secret/admin, merge: {stringData: {password: battery-staple-6}}}
  - settle
  - restart
  - settle
  - assert: {calls: ModifyDBInstance, at-least: 1, at-most: 1}
expect:
  - controller: reference
  - controller: ack@1.6.0
    violates: password-matches
    step: 5
  - controller: ack@1.11.1
    violates: password-matches
    step: 5
