version: 1
description: >
  A cluster that exports its logs is adopted by a manifest that does not mention them. The
  controller takes the unset list for an empty one, and switches them off. An unset field should be
  left alone.
steps:
  - rds:
      action: CreateDBCluster
      input:
        DBClusterIdentifier: shop
        Engine: aurora-postgresql
        MasterUsername: owner
        MasterUserPassword: not-a-secret
        EnableCloudwatchLogsExports: [postgresql]
  - settle
  - apply:
      apiVersion: rds.aws.crossplane.io/v1alpha1
      kind: DBCluster
      metadata: {name: shop}
      spec:
        forProvider:
          region: us-east-1
          engine: aurora-postgresql
          masterUsername: owner
expect:
  - controller: reference
  - controller: crossplane@0.58.0
    violates: changes-are-asked-for
    fields: [spec.forProvider.enableCloudwatchLogsExports]
