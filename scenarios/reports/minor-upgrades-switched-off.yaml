version: 1
description: A cluster's automatic minor upgrades are switched off.
source: https://github.com/aws-controllers-k8s/community/issues/2841
steps:
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBCluster
      metadata: {name: events}
      spec:
        dbClusterIdentifier: events
        engine: aurora-mysql
        masterUsername: owner
        manageMasterUserPassword: true
        autoMinorVersionUpgrade: true
  - settle
  - patch: {object: DBCluster/events, merge: {spec: {autoMinorVersionUpgrade: false}}}
expect:
  - controller: reference
  - controller: ack@1.6.0
    violates: no-lingering-diff
    step: 4
    fields: [spec.autoMinorVersionUpgrade]
  - controller: ack@1.11.1
