version: 1
description: >
  An Aurora member asks for a certificate authority other than the default. Terraform creates it without
  one, modifies it, and then reboots it whether or not RDS needs that. Naming the authority in
  CreateDBInstance would avoid both steps.
steps:
  - rds:
      action: CreateDBCluster
      input: {DBClusterIdentifier: main, Engine: aurora-postgresql, MasterUsername: owner,
              ManageMasterUserPassword: true}
  - settle
  - apply:
      apiVersion: rds.aws.m.upbound.io/v1beta1
      kind: ClusterInstance
      metadata: {name: shop}
      spec:
        forProvider:
          region: us-east-1
          clusterIdentifier: main
          engine: aurora-postgresql
          instanceClass: db.r6g.large
          caCertIdentifier: rds-ca-rsa4096-g1
          applyImmediately: true
expect:
  - controller: reference
  - controller: upjet@2.6.0
    violates: changes-are-asked-for
    fields: [RebootDBInstance]
