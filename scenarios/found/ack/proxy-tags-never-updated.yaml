version: 1
description: >
  A proxy's tag is changed. Its tags are neither read from RDS nor written after creation, so the
  object says that it is synced with the old tag in place. The functions for both exist, and need to
  be called.
steps:
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBProxy
      metadata: {name: shop}
      spec:
        name: shop
        engineFamily: POSTGRESQL
        auth: [{authScheme: SECRETS, secretARN: "arn:aws:secretsmanager:us-east-1:123456789012:secret:shop-AbCdEf"}]
        roleARN: arn:aws:iam::123456789012:role/proxy
        vpcSubnetIDs: [subnet-0a, subnet-0b]
        tags: [{key: team, value: search}]
  - settle
  - patch:
      object: DBProxy/shop
      merge: {spec: {tags: [{key: team, value: billing}]}}
expect:
  - controller: reference
  - controller: ack@1.11.1
    violates: status-is-truthful
    fields: [spec.tags]
