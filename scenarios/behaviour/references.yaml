version: 1
description: >
  An Aurora cluster and its member name their groups by reference. All are applied in the worst
  order, and deleted in the worst order without waiting.
steps:
  - apply:
      - apiVersion: rds.services.k8s.aws/v1alpha1
        kind: DBInstance
        metadata: {name: ledger-1}
        spec:
          dbInstanceIdentifier: ledger-1
          dbClusterIdentifier: ledger
          dbInstanceClass: db.r6g.large
          engine: aurora-postgresql
          dbParameterGroupRef: {from: {name: of-instances}}
      - apiVersion: rds.services.k8s.aws/v1alpha1
        kind: DBCluster
        metadata: {name: ledger}
        spec:
          dbClusterIdentifier: ledger
          engine: aurora-postgresql
          engineVersion: "16.8"
          masterUsername: owner
          manageMasterUserPassword: true
          dbSubnetGroupRef: {from: {name: network}}
          dbClusterParameterGroupRef: {from: {name: of-clusters}}
      - apiVersion: rds.services.k8s.aws/v1alpha1
        kind: DBParameterGroup
        metadata: {name: of-instances}
        spec: {name: ledger-instances, family: aurora-postgresql16, description: Members}
      - apiVersion: rds.services.k8s.aws/v1alpha1
        kind: DBClusterParameterGroup
        metadata: {name: of-clusters}
        spec: {name: ledger-cluster, family: aurora-postgresql16, description: The cluster}
      - apiVersion: rds.services.k8s.aws/v1alpha1
        kind: DBSubnetGroup
        metadata: {name: network}
        spec: {name: ledger-network, description: Private, subnetIDs: [subnet-0a1, subnet-0b2]}
  - settle
  - assert:
      rds: {action: DescribeDBClusters}
      contains:
        DBClusters:
          - DBSubnetGroup: ledger-network
            DBClusterParameterGroup: ledger-cluster
            DBClusterMembers: [{DBInstanceIdentifier: ledger-1}]
  - delete:
      objects:
        - DBSubnetGroup/network
        - DBParameterGroup/of-instances
        - DBClusterParameterGroup/of-clusters
        - DBCluster/ledger
        - DBInstance/ledger-1
      wait: false
  - settle
  - rds:
      action: DescribeDBSubnetGroups
      input: {DBSubnetGroupName: ledger-network}
      error: DBSubnetGroupNotFoundFault
expect:
  - controller: reference
  - controller: ack@1.6.0
  - controller: ack@1.11.1
