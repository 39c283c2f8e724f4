version: 1
description: >
  A subnet group, a cluster and its member are deleted in that order, without waiting. RDS refuses the
  first two until the member has gone.
source: https://github.com/aws-controllers-k8s/community/issues/1151
steps:
  - apply:
      - apiVersion: rds.services.k8s.aws/v1alpha1
        kind: DBSubnetGroup
        metadata: {name: private}
        spec:
          name: private
          description: Private
          subnetIDs: [subnet-01, subnet-02]
      - apiVersion: rds.services.k8s.aws/v1alpha1
        kind: DBCluster
        metadata: {name: events}
        spec:
          dbClusterIdentifier: events
          engine: aurora-mysql
          masterUsername: owner
          manageMasterUserPassword: true
          dbSubnetGroupName: private
      - apiVersion: rds.services.k8s.aws/v1alpha1
        kind: DBInstance
        metadata: {name: events-1}
        spec:
          dbInstanceIdentifier: events-1
          dbClusterIdentifier: events
          dbInstanceClass: db.r6g.large
          engine: aurora-mysql
  - settle
  - delete: {objects: [DBSubnetGroup/private, DBCluster/events], wait: false}
  - wait: 1m
  - delete: {objects: DBInstance/events-1, wait: false}
expect:
  - controller: reference
  - controller: ack@1.6.0
  - controller: ack@1.11.1
  - controller: profiles/state-fault-is-terminal.yaml
    violates: deletion-is-honoured
    seeds: some
