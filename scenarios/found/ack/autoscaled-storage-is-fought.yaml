version: 1
description: >
  RDS grows the storage of an instance, as maxAllocatedStorage allows. The controller asks for the old
  size back, which RDS refuses, and the object goes terminal. With autoscaling on, a larger size
  should count as equal.
steps:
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
        maxAllocatedStorage: 500
  - settle
  - event: {kind: storage-autoscale, target: shop}
expect:
  - controller: reference
  - controller: ack@1.11.1
    violates: settles
