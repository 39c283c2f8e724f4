version: 1
description: >
  A member of a cluster gets another class. RDS shows a size of 1 for it, but takes none as input.
source: https://github.com/aws-controllers-k8s/community/issues/1028
steps:
  - apply:
      - apiVersion: rds.services.k8s.aws/v1alpha1
        kind: DBCluster
        metadata: {name: events}
        spec:
          dbClusterIdentifier: events
          engine: aurora-mysql
          masterUsername: owner
          manageMasterUserPassword: true
      - apiVersion: rds.services.k8s.aws/v1alpha1
        kind: DBInstance
        metadata: {name: events-1}
        spec:
          dbInstanceIdentifier: events-1
          dbClusterIdentifier: events
          dbInstanceClass: db.r6g.large
          engine: aurora-mysql
  - settle
  - patch: {object: DBInstance/events-1, merge: {spec: {dbInstanceClass: db.r6g.xlarge}}}
expect:
  - controller: reference
  - controller: ack@1.6.0
    violates: cloud-matches-manifest
    step: 4
    fields: [spec.dbInstanceClass]
  - controller: ack@1.11.1
  - controller: profiles/storage-sent-for-members.yaml
    violates: cloud-matches-manifest
    step: 4
    fields: [spec.dbInstanceClass]
