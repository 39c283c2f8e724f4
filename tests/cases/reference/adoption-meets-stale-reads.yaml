version: 1
description: A group is adopted just after an edit, which seven reads in a row do not show.
seed: 164507
steps:
  - apply:
      - apiVersion: rds.services.k8s.aws/v1alpha1
        kind: DBSubnetGroup
        metadata:
          name: shop
          annotations: {services.k8s.aws/deletion-policy: retain}
        spec:
          name: shop
          description: Private
          subnetIDs: [subnet-0c, subnet-0a, subnet-0b]
  - settle
  - fault: {kind: stale-read, after: ModifyDBSubnetGroup, times: 7}
  - patch:
      object: DBSubnetGroup/shop
      merge:
        spec:
          subnetIDs: [subnet-0b, subnet-0d, subnet-0c, subnet-0a]
  - {delete: DBSubnetGroup/shop}
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBSubnetGroup
      metadata:
        name: shop
        annotations: {services.k8s.aws/adoption-policy: adopt}
      spec: {name: shop, description: Private}
  - settle
