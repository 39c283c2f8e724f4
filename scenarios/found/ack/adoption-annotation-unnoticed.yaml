version: 1
description: >
  An object goes terminal because its instance exists already, and the user adds the adoption policy,
  as the message advises. Only a new generation starts a reconcile, so the annotation is never seen. A
  change of the controller's own annotations should start one too.
steps:
  - rds:
      action: CreateDBInstance
      input: {DBInstanceIdentifier: shop, DBInstanceClass: db.m5.large, Engine: postgres,
              AllocatedStorage: 100, MasterUsername: owner, ManageMasterUserPassword: true}
  - settle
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
        manageMasterUserPassword: true
  - wait: 5m
  - patch:
      object: DBInstance/shop
      merge: {metadata: {annotations: {services.k8s.aws/adoption-policy: adopt-or-create}}}
expect:
  - controller: reference
  - controller: ack@1.11.1
    violates: settles
