version: 1
description: >
  A custom endpoint says that it is ready as soon as RDS accepts the call, and keeps the status
  `creating` until the next resync. Nothing looks at the endpoint's status when the condition is set.
  It should be synced only when it is available or inactive.
steps:
  - rds:
      action: CreateDBCluster
      input: {DBClusterIdentifier: shop, Engine: aurora-postgresql, MasterUsername: owner,
              ManageMasterUserPassword: true}
  - settle
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBClusterEndpoint
      metadata: {name: reports}
      spec:
        dbClusterEndpointIdentifier: reports
        dbClusterIdentifier: shop
        endpointType: READER
expect:
  - controller: reference
  - controller: ack@1.11.1
    violates: status-is-truthful
    fields: [status.conditions]
