version: 1
description: >
  MySQL is raised from 8.0 to 8.4, which is a major upgrade. The comparison takes the first number
  for the major version, and so leaves the change to RDS's automatic minor upgrades. Nothing is
  sent, and the object says that it is synced. For MySQL and MariaDB, the major version is two
  numbers.
steps:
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
        engine: mysql
        engineVersion: "8.0"
  - settle
  - patch:
      object: DBInstance/shop
      merge: {spec: {engineVersion: "8.4"}}
expect:
  - controller: reference
  - controller: ack@1.11.1
    violates: status-is-truthful
    fields: [spec.engineVersion]
