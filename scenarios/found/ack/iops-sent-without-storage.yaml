version: 1
description: >
  The IOPS of an io1 instance are raised. The request holds only the fields that differ, but RDS wants
  the size along with the IOPS, so it refuses and the object goes terminal. Fields that RDS takes only
  together should be sent together.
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
        storageType: io1
        iops: 3000
  - settle
  - patch:
      object: DBInstance/shop
      merge: {spec: {iops: 4000}}
expect:
  - controller: reference
  - controller: ack@1.11.1
    violates: cloud-matches-manifest
    fields: [spec.iops]
