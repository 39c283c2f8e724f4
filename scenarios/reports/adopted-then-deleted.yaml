version: 1
description: An instance is adopted, and its object is then deleted. The instance goes with it.
source: https://github.com/aws-controllers-k8s/community/issues/746
steps:
  - rds:
      action: CreateDBInstance
      input: {DBInstanceIdentifier: legacy, DBInstanceClass: db.t3.micro, Engine: postgres,
              AllocatedStorage: 20, MasterUsername: owner, MasterUserPassword: correct-horse-8}
  - settle
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBInstance
      metadata:
        name: legacy
        annotations:
          services.k8s.aws/adoption-policy: adopt
          services.k8s.aws/adoption-fields: '{"dbInstanceIdentifier": "legacy"}'
      spec:
        dbInstanceIdentifier: legacy
        dbInstanceClass: db.t3.micro
        engine: postgres
  - settle
  - delete: DBInstance/legacy
expect:
  - controller: reference
  - controller: ack@1.6.0
  - controller: ack@1.11.1
