version: 1
description: >
  RDS stores a maintenance window in lower case, and the comparison is literal. Creation hides this
  by overwriting the spec. After an edit, a ModifyDBInstance follows on every reconcile. The comparison
  should ignore case.
steps:
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBInstance
      metadata: {name: shop}
      spec:
        dbInstanceIdentifier: shop
        dbInstanceClass: db.m5.large
        allocatedStorage: 100
        masterUsername: owner
        manageMasterUserPassword: true
        engine: postgres
  - settle
  - patch:
      object: DBInstance/shop
      merge: {spec: {preferredMaintenanceWindow: "Mon:20:00-Mon:21:00"}}
expect:
  - controller: reference
  - controller: ack@1.11.1
    violates: no-lingering-diff
    fields: [spec.preferredMaintenanceWindow]
