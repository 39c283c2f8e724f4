version: 1
description: >
  A proxy is given another security group. ModifyDBProxy calls that member SecurityGroups, so the
  generated request leaves it out, and the reply then puts the old group back into the spec. The field
  needs to be mapped to that member.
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
        vpcSecurityGroupIDs: [sg-0a]
  - settle
  - patch:
      object: DBProxy/shop
      merge: {spec: {vpcSecurityGroupIDs: [sg-0b]}}
expect:
  - controller: reference
  - controller: ack@1.11.1
    violates: status-is-truthful
    fields: [spec.vpcSecurityGroupIDs]
