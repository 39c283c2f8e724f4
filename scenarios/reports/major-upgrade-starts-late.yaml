version: 1
description: >
  A cluster is upgraded to the next major version. It stays available for a while before the upgrade
  starts.
source: https://github.com/hashicorp/terraform-provider-aws/issues/28339
steps:
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBCluster
      metadata: {name: events}
      spec:
        dbClusterIdentifier: events
        engine: aurora-postgresql
        masterUsername: owner
        manageMasterUserPassword: true
        engineVersion: "16.8"
  - settle
  - patch: {object: DBCluster/events, merge: {spec: {engineVersion: "17.7"}}}
  - settle
  - assert:
      rds: {action: DescribeDBClusters, input: {DBClusterIdentifier: events}}
      contains: {DBClusters: [{EngineVersion: "17.7", Status: available}]}
expect:
  - controller: reference
  - controller: ack@1.6.0
  - controller: ack@1.11.1
