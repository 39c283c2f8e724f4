version: 1
description: >
  A gp3 instance is changed to gp2. The IOPS and throughput that RDS chose for gp3 were copied into the
  spec, so the provider asks for them again, and RDS refuses for ever. Leaving values that RDS derives
  out of late initialisation would avoid it, as it would for a replica's subnet group and a cluster's
  members.
steps:
  - apply:
      apiVersion: rds.aws.m.upbound.io/v1beta1
      kind: Instance
      metadata: {name: shop}
      spec:
        forProvider:
          region: us-east-1
          identifier: shop
          engine: postgres
          instanceClass: db.m5.large
          allocatedStorage: 100
          username: owner
          manageMasterUserPassword: true
          storageType: gp3
          applyImmediately: true
  - settle
  - patch: {object: Instance/shop, merge: {spec: {forProvider: {storageType: gp2}}}}
expect:
  - controller: reference
  - controller: upjet@2.6.0
    violates: settles
