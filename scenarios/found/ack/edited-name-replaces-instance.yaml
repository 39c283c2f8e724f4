version: 1
description: >
  The identifier of a running instance is edited. An empty instance takes its place, and the one with
  the data is left with no object.
steps:
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBInstance
      metadata: {name: orders}
      spec:
        dbInstanceIdentifier: orders
        dbInstanceClass: db.t4g.small
        engine: postgres
        allocatedStorage: 20
        masterUsername: owner
        manageMasterUserPassword: true
  - settle
  - patch: {object: DBInstance/orders, merge: {spec: {dbInstanceIdentifier: orders-new}}}
expect:
  - controller: reference
  - {controller: ack@1.11.1, violates: data-is-kept, step: 4}
  - {controller: ack@1.11.1, violates: nothing-leaks, step: 4}
