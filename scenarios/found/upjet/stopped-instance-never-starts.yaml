version: 1
description: >
  An InstanceState stops an instance, and is then set to available. The update first waits for the
  instance to be available, which a stopped one never is, so StartDBInstance is not sent. Accepting a
  stopped instance in that wait would avoid it.
steps:
  - rds:
      action: CreateDBInstance
      input: {DBInstanceIdentifier: shop, Engine: postgres, DBInstanceClass: db.m5.large, AllocatedStorage: 100,
              MasterUsername: owner, ManageMasterUserPassword: true}
  - settle
  - apply:
      apiVersion: rds.aws.m.upbound.io/v1beta1
      kind: InstanceState
      metadata: {name: shop}
      spec:
        forProvider:
          region: us-east-1
          identifier: shop
          state: stopped
  - settle
  - patch: {object: InstanceState/shop, merge: {spec: {forProvider: {state: available}}}}
expect:
  - controller: reference
  - controller: upjet@2.6.0
    violates: cloud-matches-manifest
