version: 1
description: >
  One tag has an empty value, and the user removes another. With an empty value Terraform takes the old
  tags from the raw state, which upjet never supplies, so it removes nothing and adds the rest again
  every second or so. Setting the raw state on the diff would avoid it.
steps:
  - apply:
      apiVersion: rds.aws.m.upbound.io/v1beta1
      kind: SubnetGroup
      metadata: {name: shop}
      spec:
        forProvider:
          region: us-east-1
          subnetIds: [subnet-01, subnet-02]
          tags: {note: "", team: billing}
  - settle
  - patch: {object: SubnetGroup/shop, merge: {spec: {forProvider: {tags: {team: null}}}}}
expect:
  - controller: reference
  - controller: upjet@2.6.0
    binary-only: true
    violates: cloud-matches-manifest
    fields: [spec.forProvider.tags]
