version: 1
description: >
  Deletion protection is switched on for a member of a cluster, where only the cluster has that
  setting. Such fields are left out of the comparison for members, so the object says that it is
  synced and the user believes it protected. A condition should name a field that is set and ignored.
excused: [DBInstance/writer]
steps:
  - rds:
      action: CreateDBCluster
      input: {DBClusterIdentifier: shop, Engine: aurora-postgresql, MasterUsername: owner,
              ManageMasterUserPassword: true}
  - settle
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBInstance
      metadata: {name: writer}
      spec:
        dbInstanceIdentifier: writer
        dbClusterIdentifier: shop
        dbInstanceClass: db.r6g.large
        engine: aurora-postgresql
  - settle
  - patch:
      object: DBInstance/writer
      merge: {spec: {deletionProtection: true}}
expect:
  - controller: reference
  - controller: ack@1.11.1
    violates: status-is-truthful
    fields: [spec.deletionProtection]
