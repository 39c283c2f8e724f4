version: 1
description: Management policies that name Delete take the place of Orphan.
steps:
  - apply:
      apiVersion: database.aws.crossplane.io/v1beta1
      kind: DBSubnetGroup
      metadata: {name: private}
      spec:
        deletionPolicy: Orphan
        managementPolicies: [Observe, Create, Update, Delete]
        forProvider:
          region: us-east-1
          description: Private
          subnetIds: [subnet-01, subnet-02]
  - settle
  - delete: DBSubnetGroup/private
  - assert: {calls: DeleteDBSubnetGroup, at-least: 1}
expect:
  - controller: reference
  - controller: crossplane@0.44.0
  - controller: crossplane@0.58.0
