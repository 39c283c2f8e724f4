version: 1
description: A cluster and its member exist already, and are adopted from short manifests.
source: https://github.com/aws-controllers-k8s/community/issues/2653
steps:
  - rds:
      action: CreateDBCluster
      input: {DBClusterIdentifier: events, Engine: aurora-mysql, MasterUsername: owner,
              ManageMasterUserPassword: true}
  - rds:
      action: CreateDBInstance
      input: {DBInstanceIdentifier: events-1, DBClusterIdentifier: events, Engine: aurora-mysql,
              DBInstanceClass: db.r6g.large}
  - settle
  - apply:
      - apiVersion: rds.services.k8s.aws/v1alpha1
        kind: DBCluster
        metadata:
          name: events
          annotations:
            services.k8s.aws/adoption-policy: adopt-or-create
        spec:
          dbClusterIdentifier: events
          engine: aurora-mysql
          masterUsername: owner
          manageMasterUserPassword: true
      - apiVersion: rds.services.k8s.aws/v1alpha1
        kind: DBInstance
        metadata:
          name: events-1
          annotations:
            services.k8s.aws/adoption-policy: adopt-or-create
        spec:
          dbInstanceIdentifier: events-1
          dbClusterIdentifier: events
          dbInstanceClass: db.r6g.large
          engine: aurora-mysql
expect:
  - controller: reference
  - controller: ack@1.6.0
    violates: no-lingering-diff
    step: 5
  - controller: ack@1.11.1
    violates: no-lingering-diff
    step: 5
    fields: [spec.autoMinorVersionUpgrade, spec.engineVersion]
