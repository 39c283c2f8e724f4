version: 1
description: >
  An instance that CloudFormation made is adopted from a manifest with other tags and a longer backup
  period. Both arrive, and the tag that only AWS may touch stays.
steps:
  - existing: imported-instance.json
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBInstance
      metadata:
        name: reports
        annotations: {services.k8s.aws/adoption-policy: adopt-or-create}
      spec:
        dbInstanceIdentifier: reports
        dbInstanceClass: db.m5.large
        engine: mysql
        backupRetentionPeriod: 14
        tags: [{key: owner, value: data}]
  - settle
  - assert:
      rds: {action: DescribeDBInstances}
      contains:
        DBInstances:
          - BackupRetentionPeriod: 14
            TagList: [{Key: "aws:cloudformation:stack-name"}, {Key: owner}]
  - assert: {calls: CreateDBInstance, at-most: 0}
expect:
  - controller: reference
