version: 1
description: >
  The port of a cluster is edited. The reply to ModifyDBCluster still shows the old port, and is
  copied over the spec. Once RDS has the new port the spec has the old one, and the two go on
  changing places. The reply should not be written to the spec.
steps:
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBCluster
      metadata: {name: shop}
      spec:
        dbClusterIdentifier: shop
        engine: aurora-postgresql
        masterUsername: owner
        manageMasterUserPassword: true
  - settle
  - patch:
      object: DBCluster/shop
      merge: {spec: {port: 6000}}
expect:
  - controller: reference
  - controller: ack@1.11.1
    violates: spec-is-preserved
    fields: [spec.port]
  - controller: ack@1.11.1
    violates: changes-are-asked-for
    fields: [spec.port]
