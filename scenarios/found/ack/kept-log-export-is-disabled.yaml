version: 1
description: >
  A second log type is exported from a cluster. The old and new lists are compared by the addresses of
  their strings, so nothing matches, and the request both enables and disables the type that was to
  stay. What RDS makes of that is not known, so only the request is judged. The strings themselves
  should be compared.
steps:
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBCluster
      metadata: {name: shop}
      spec:
        dbClusterIdentifier: shop
        engine: aurora-mysql
        masterUsername: owner
        manageMasterUserPassword: true
        enableCloudwatchLogsExports: [audit]
  - settle
  - patch:
      object: DBCluster/shop
      merge: {spec: {enableCloudwatchLogsExports: [audit, error]}}
  - settle
  - assert:
      calls: ModifyDBCluster
      contains: {CloudwatchLogsExportConfiguration: {EnableLogTypes: [error], DisableLogTypes: []}}
expect:
  - controller: reference
  - controller: ack@1.11.1
    violates: assertion
    step: 5
