version: 1
description: >
  An instance names its groups by reference, and publishes a password from a Secret, which is then
  changed. The connection Secret is deleted, and comes back whole.
steps:
  - apply:
      - {apiVersion: v1, kind: Secret, metadata: {name: search-admin}, stringData: {password: correct-horse-9}}
      - apiVersion: database.aws.crossplane.io/v1beta1
        kind: DBSubnetGroup
        metadata: {name: private}
        spec:
          forProvider:
            region: us-east-1
            description: Private
            subnetIds: [subnet-01, subnet-02]
      - apiVersion: rds.aws.crossplane.io/v1alpha1
        kind: DBParameterGroup
        metadata: {name: tuned}
        spec:
          forProvider:
            region: us-east-1
            dbParameterGroupFamily: postgres17
            description: Tuned
            parameters: [{parameterName: work_mem, parameterValue: "8192", applyMethod: immediate}]
      - apiVersion: rds.aws.crossplane.io/v1alpha1
        kind: DBInstance
        metadata: {name: search}
        spec:
          writeConnectionSecretToRef: {namespace: default, name: search-connection}
          forProvider:
            region: us-east-1
            dbInstanceClass: db.t3.small
            engine: postgres
            engineVersion: "17"
            allocatedStorage: 20
            masterUsername: owner
            skipFinalSnapshot: true
            masterUserPasswordSecretRef: {namespace: default, name: search-admin, key: password}
            dbSubnetGroupNameRef: {name: private}
            dbParameterGroupNameRef: {name: tuned}
            applyImmediately: true
  - settle
  - patch: {object: Secret/search-admin, merge: {stringData: {password: correct-horse-10}}}
  - settle
  - delete: Secret/search-connection
  - settle
  - assert: {object: Secret/search-connection, contains: {data: {username: b3duZXI=}}}
  - delete: [DBInstance/search, DBParameterGroup/tuned, DBSubnetGroup/private]
expect:
  - controller: reference
  - controller: crossplane@0.44.0
  - controller: crossplane@0.58.0
