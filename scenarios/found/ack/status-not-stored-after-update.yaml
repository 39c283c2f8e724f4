version: 1
description: >
  A parameter group is adopted, and needs only the controller's own tags. The update returns the very
  object that the status patch is made against, so that patch is empty. The group stays "Unknown" until
  the next resync, 10 hours later by default, and whatever references it waits. The update should
  return a copy.
steps:
  - rds:
      action: CreateDBParameterGroup
      input: {DBParameterGroupName: shop, DBParameterGroupFamily: postgres16, Description: Tuned}
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBParameterGroup
      metadata: {name: shop, annotations: {services.k8s.aws/adoption-policy: adopt-or-create}}
      spec: {name: shop, family: postgres16, description: Tuned}
  - wait: 1m
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBInstance
      metadata: {name: shop}
      spec:
        dbInstanceIdentifier: shop
        dbInstanceClass: db.m5.large
        allocatedStorage: 100
        engine: postgres
        engineVersion: "16"
        masterUsername: owner
        manageMasterUserPassword: true
        dbParameterGroupRef: {from: {name: shop}}
  - wait: 8m
  - assert: {calls: CreateDBInstance, at-least: 1}
expect:
  - controller: reference
  - {controller: ack@1.11.1, violates: assertion, step: 6}
