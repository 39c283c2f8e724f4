version: 1
description: >
  A cluster names its KMS key by an alias, which RDS accepts and reports as the key's ARN. Terraform's
  rule that the field be an ARN is never run, so the cluster is made, and from then on every update is
  refused as a replacement. Running that rule before creation, or resolving the alias, would avoid it.
steps:
  - apply:
      apiVersion: rds.aws.m.upbound.io/v1beta1
      kind: Cluster
      metadata: {name: shop}
      spec:
        forProvider:
          region: us-east-1
          engine: aurora-postgresql
          masterUsername: owner
          manageMasterUserPassword: true
          storageEncrypted: true
          kmsKeyId: alias/data
expect:
  - controller: reference
  - controller: upjet@2.6.0
    violates: settles
