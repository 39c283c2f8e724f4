version: 1
description: >
  The reply to CreateDBInstance is lost, so the SDK sends it again and hears
  DBInstanceAlreadyExists. The runtime takes that for a failed creation and removes the finalizer.
  The object goes terminal, and deleting it leaves the database running. Keeping the finalizer on an
  AlreadyExists code would avoid it.
steps:
  - fault: {kind: lost-reply, action: CreateDBInstance}
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBInstance
      metadata: {name: shop}
      spec:
        dbInstanceIdentifier: shop
        dbInstanceClass: db.m5.large
        allocatedStorage: 100
        masterUsername: owner
        manageMasterUserPassword: true
        engine: postgres
expect:
  - controller: reference
  - controller: ack@1.11.1
    violates: settles
