version: 1
description: >
  An RDSInstance is to join an Aurora cluster. The controller makes up a password and sends it, and
  RDS refuses that for a member. No password should be sent when a cluster is named.
steps:
  - rds:
      action: CreateDBCluster
      input:
        DBClusterIdentifier: herd
        Engine: aurora-postgresql
        MasterUsername: owner
        MasterUserPassword: not-a-secret
  - settle
  - apply:
      apiVersion: database.aws.crossplane.io/v1beta1
      kind: RDSInstance
      metadata: {name: shop}
      spec:
        forProvider:
          region: us-east-1
          engine: aurora-postgresql
          dbInstanceClass: db.r6g.large
          dbClusterIdentifier: herd
expect:
  - controller: reference
  - controller: crossplane@0.58.0
    violates: cloud-matches-manifest
    fields: [spec.forProvider]
