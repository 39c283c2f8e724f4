version: 1
description: After a stale read, one call adds the new option and only the next removes the old one.
seed: 843257
steps:
  - apply:
      apiVersion: rds.aws.upbound.io/v1beta1
      kind: OptionGroup
      metadata: {name: shop}
      spec:
        forProvider:
          engineName: mysql
          majorEngineVersion: "8.0"
          option:
            - optionName: MARIADB_AUDIT_PLUGIN
              optionSettings:
                - {name: SERVER_AUDIT_EVENTS, value: CONNECT}
          region: us-east-1
  - settle
  - fault: {kind: throttle, action: ModifyOptionGroup, times: 3}
  - fault: {kind: stale-read, after: ModifyOptionGroup}
  - patch:
      object: OptionGroup/shop
      merge:
        spec:
          forProvider:
            option:
              - optionName: MEMCACHED
                port: 11211
                vpcSecurityGroupMemberships: [sg-0a]
  - settle
