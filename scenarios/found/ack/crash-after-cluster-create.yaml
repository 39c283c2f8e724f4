version: 1
description: >
  The controller dies between CreateDBCluster and storing the reply's defaults. The two fields below
  then stay unset, differ from RDS, and cause a ModifyDBCluster every 30 s for ever. Adopting a
  cluster ends the same way. Both belong on the list for late initialization.
steps:
  - fault: {kind: crash, action: CreateDBCluster}
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBCluster
      metadata: {name: shop}
      spec:
        dbClusterIdentifier: shop
        engine: aurora-postgresql
        masterUsername: owner
        manageMasterUserPassword: true
expect:
  - controller: reference
  - controller: ack@1.11.1
    violates: no-lingering-diff
    fields: [spec.autoMinorVersionUpgrade, spec.engineVersion]
