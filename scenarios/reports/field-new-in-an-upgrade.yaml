version: 1
description: >
  An instance was made by a release that did not know databaseInsightsMode. After an upgrade, nobody
  has touched it, so nothing may differ.
source: https://github.com/aws-controllers-k8s/community/issues/2622
steps:
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBInstance
      metadata: {name: billing}
      spec:
        dbInstanceIdentifier: billing
        dbInstanceClass: db.t3.micro
        engine: postgres
        allocatedStorage: 20
        masterUsername: owner
        manageMasterUserPassword: true
  - settle
  - upgrade: {from: profiles/before-insights-mode.yaml}
expect:
  - controller: reference
  - controller: ack@1.6.0
    violates: no-lingering-diff
    step: 4
    fields: [spec.databaseInsightsMode]
  - controller: ack@1.11.1
