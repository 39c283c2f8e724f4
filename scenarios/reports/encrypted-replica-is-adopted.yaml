version: 1
description: >
  A replica inherits encryption that its manifest does not mention. It is released, and adopted again
  from the same manifest.
source: https://github.com/hashicorp/terraform-provider-aws/issues/34434
steps:
  - rds:
      action: CreateDBInstance
      input: {DBInstanceIdentifier: primary, DBInstanceClass: db.t3.micro, Engine: postgres,
              AllocatedStorage: 20, MasterUsername: owner, MasterUserPassword: correct-horse-8,
              StorageEncrypted: true}
  - settle
  - apply: &replica
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBInstance
      metadata:
        name: replica
        annotations:
          services.k8s.aws/adoption-policy: adopt-or-create
          services.k8s.aws/deletion-policy: retain
      spec:
        dbInstanceIdentifier: replica
        dbInstanceClass: db.t3.micro
        engine: postgres
        sourceDBInstanceIdentifier: primary
  - settle
  - delete: DBInstance/replica
  - apply: *replica
expect:
  - controller: reference
  - controller: ack@1.6.0
    violates: no-lingering-diff
    step: 4
  - controller: ack@1.11.1
