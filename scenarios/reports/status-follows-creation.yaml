version: 1
description: An instance is created, and nothing else happens. RDS tells no one when it is ready.
source: https://github.com/aws-controllers-k8s/community/issues/923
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
  - assert: {object: DBInstance/orders, contains: {status: {dbInstanceStatus: available}}}
expect:
  - controller: reference
  - controller: ack@1.6.0
  - controller: ack@1.11.1
