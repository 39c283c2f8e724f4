version: 1
description: A subnet group is made, gets another subnet, and is deleted.
steps:
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBSubnetGroup
      metadata: {name: private}
      spec: {name: private, description: Private, subnetIDs: [subnet-01, subnet-02]}
  - settle
  - patch: {object: DBSubnetGroup/private, merge: {spec: {subnetIDs: [subnet-03, subnet-02, subnet-01]}}}
  - settle
  - delete: DBSubnetGroup/private
