version: 1
description: >
  A setting of an option is edited. The controller compares only the names of the options, so it
  sends nothing and says that it is synced. It should compare their settings too.
steps:
  - apply:
      apiVersion: rds.aws.crossplane.io/v1alpha1
      kind: OptionGroup
      metadata: {name: shop}
      spec:
        forProvider:
          region: us-east-1
          engineName: mysql
          majorEngineVersion: "8.0"
          optionGroupDescription: Audited
          applyImmediately: true
          option:
            - {optionName: MARIADB_AUDIT_PLUGIN, optionSettings: [{name: SERVER_AUDIT_EXCL_USERS, value: robot}]}
  - settle
  - patch:
      object: OptionGroup/shop
      merge:
        spec:
          forProvider:
            option:
              - {optionName: MARIADB_AUDIT_PLUGIN, optionSettings: [{name: SERVER_AUDIT_EXCL_USERS, value: nobody}]}
expect:
  - controller: reference
  - controller: crossplane@0.58.0
    violates: status-is-truthful
    fields: [spec.forProvider.option]
