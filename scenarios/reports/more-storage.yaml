version: 1
description: An instance is given more storage.
source: https://github.com/aws-controllers-k8s/community/issues/2845
steps:
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBInstance
      metadata: {name: archive}
      spec:
        dbInstanceIdentifier: archive
        dbInstanceClass: db.t3.micro
        engine: postgres
        allocatedStorage: 20
        masterUsername: owner
        manageMasterUserPassword: true
  - settle
  - patch: {object: DBInstance/archive, merge: {spec: {allocatedStorage: 40}}}
expect:
  - controller: reference
  - controller: ack@1.6.0
  - controller: ack@1.11.1
  - controller: profiles/storage-not-read.yaml
    violates: status-is-truthful
    step: 4
    fields: [spec.allocatedStorage]
