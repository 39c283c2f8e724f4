# Crossplane's provider-aws v0.17.0, on crossplane-runtime v0.13.0. docs/controllers.md explains
# the keys.
default-tags: true
kinds:
  RDSInstance:
    read: [allocatedStorage, autoMinorVersionUpgrade, availabilityZone, backupRetentionPeriod,
      caCertificateIdentifier, characterSetName, copyTagsToSnapshot, dbClusterIdentifier,
      dbInstanceClass, dbName, dbSubnetGroupName, deletionProtection, enableCloudwatchLogsExports,
      enableIAMDatabaseAuthentication, enablePerformanceInsights, engine, engineVersion, iops,
      kmsKeyId, licenseModel, masterUsername, monitoringInterval, monitoringRoleArn, multiAZ,
      performanceInsightsKMSKeyId, performanceInsightsRetentionPeriod, port, preferredBackupWindow,
      preferredMaintenanceWindow, promotionTier, publiclyAccessible, storageEncrypted, storageType,
      timezone, vpcSecurityGroupIds]
    not-compared: [allowMajorVersionUpgrade, applyModificationsImmediately,
      finalDBSnapshotIdentifier, masterPasswordSecretRef, region, skipFinalSnapshotBeforeDeletion,
      tags]
    not-created: [caCertificateIdentifier]
    not-modified: [enableCloudwatchLogsExports]
    update-waits-while: [creating, modifying]
