version: 1
description: >
  The provider restarts while RDS creates an instance. The id that RDS gave it was held only in memory,
  so the provider finds nothing and sends Create for ever, which RDS refuses as a duplicate. Storing the
  id at once, or looking the instance up by its identifier, would avoid it.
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
  - wait: 1m
  - restart
expect:
  - controller: reference
  - controller: upjet@2.6.0
    violates: settles
