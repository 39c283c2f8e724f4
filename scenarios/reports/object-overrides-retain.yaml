version: 1
description: >
  The default is to retain, and one object says delete. The report set that default on the controller;
  here it is on the namespace.
source: https://github.com/aws-controllers-k8s/community/issues/2046
steps:
  - apply:
      - apiVersion: v1
        kind: Namespace
        metadata: {name: default, annotations: {rds.services.k8s.aws/deletion-policy: retain}}
      - apiVersion: rds.services.k8s.aws/v1alpha1
        kind: DBInstance
        metadata:
          name: scratch
          annotations:
            services.k8s.aws/deletion-policy: delete
        spec:
          dbInstanceIdentifier: scratch
          dbInstanceClass: db.t3.micro
          engine: postgres
          allocatedStorage: 20
          masterUsername: owner
          manageMasterUserPassword: true
  - settle
  - delete: DBInstance/scratch
expect:
  - controller: reference
  - controller: ack@1.6.0
  - controller: ack@1.11.1
