version: 1
description: >
  Monitoring and the network type of a cluster are edited. They are compared, but the hand-written
  ModifyDBCluster request has no place for them, so an empty request goes out every 30 s. The same
  holds for dbClusterInstanceClass and iops. The request needs these members.
steps:
  - existing: ../../crossplane/dual-stack-group.json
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
      merge: {spec: {networkType: DUAL, monitoringInterval: 15,
                     monitoringRoleARN: "arn:aws:iam::123456789012:role/monitoring"}}
expect:
  - controller: reference
  - controller: ack@1.11.1
    violates: no-lingering-diff
    fields: [spec.monitoringInterval, spec.monitoringRoleARN, spec.networkType]
