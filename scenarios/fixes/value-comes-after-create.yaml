version: 1
description: The reply to Create has no zone for the instance, which shows only on a later read.
steps:
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBInstance
      metadata: {name: orders}
      spec:
        dbInstanceIdentifier: orders
        dbInstanceClass: db.t3.micro
        engine: postgres
        allocatedStorage: 20
        masterUsername: owner
        manageMasterUserPassword: true
  - settle
  - assert:
      object: DBInstance/orders
      contains: {status: {conditions: [{type: ACK.Advisory, status: "True"}]}}
expect:
  - controller: reference
  - controller: immutable-with-advice.yaml
