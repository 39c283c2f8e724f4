version: 1
description: >
  The controller dies just after a Create call. On its return it finds its own note of a pending
  creation, and gives up on the object. The runtime does that on purpose for resources whose names
  the cloud picks, but RDS's names are known, so a Describe call would settle it.
steps:
  - fault: {kind: crash, action: CreateDBSubnetGroup}
  - apply:
      apiVersion: database.aws.crossplane.io/v1beta1
      kind: DBSubnetGroup
      metadata: {name: shop}
      spec:
        forProvider:
          region: us-east-1
          description: Private
          subnetIds: [subnet-01, subnet-02]
expect:
  - controller: reference
  - controller: crossplane@0.58.0
    violates: settles
