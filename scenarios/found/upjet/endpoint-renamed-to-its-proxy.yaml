version: 1
description: >
  Terraform's id for a proxy endpoint is the proxy's name and then the endpoint's, but the provider's
  template has them the other way round. After creation the proxy's name becomes the external name, and
  every update is refused as a replacement. Swapping the two parts of the template would avoid it.
steps:
  - rds:
      action: CreateDBProxy
      input: {DBProxyName: pool, EngineFamily: POSTGRESQL, RoleArn: "arn:aws:iam::123456789012:role/proxy",
              VpcSubnetIds: [subnet-01, subnet-02],
              Auth: [{SecretArn: "arn:aws:secretsmanager:us-east-1:123456789012:secret:pool"}]}
  - settle
  - apply:
      apiVersion: rds.aws.m.upbound.io/v1beta1
      kind: ProxyEndpoint
      metadata: {name: shop}
      spec:
        forProvider:
          region: us-east-1
          dbProxyName: pool
          vpcSubnetIds: [subnet-01, subnet-02]
expect:
  - controller: reference
  - controller: upjet@2.6.0
    violates: settles
