# A plain manifest, for `rds-sim check`. It names a Secret and a subnet group that it does not bring.
apiVersion: rds.services.k8s.aws/v1alpha1
kind: DBInstance
metadata:
  name: orders
spec:
  dbInstanceIdentifier: orders
  dbInstanceClass: db.t4g.medium
  dbSubnetGroupName: private
  engine: postgres
  engineVersion: "17"
  allocatedStorage: 50
  masterUsername: owner
  masterUserPassword: {namespace: default, name: orders-admin, key: password}
