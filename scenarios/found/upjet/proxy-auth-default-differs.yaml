version: 1
description: >
  A proxy's auth entry leaves out iamAuth, and RDS fills in DISABLED. The field has no default in
  Terraform and is part of the entry's hash, so the entry always differs and the same Modify is sent for
  ever. Giving the field RDS's default would avoid it.
steps:
  - apply:
      apiVersion: rds.aws.m.upbound.io/v1beta1
      kind: Proxy
      metadata: {name: shop}
      spec:
        forProvider:
          region: us-east-1
          engineFamily: POSTGRESQL
          roleArn: arn:aws:iam::123456789012:role/proxy
          vpcSubnetIds: [subnet-01, subnet-02]
          auth: [{authScheme: SECRETS, secretArn: "arn:aws:secretsmanager:us-east-1:123456789012:secret:pool"}]
expect:
  - controller: reference
  - controller: upjet@2.6.0
    violates: no-lingering-diff
    fields: [spec.forProvider.auth]
