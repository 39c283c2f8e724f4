version: 1
description: The fields that linger after adoption are filled in from RDS.
extends: ack@1.6.0
kinds:
  DBInstance:
    late-initialise:
      add: [databaseInsightsMode, deletionProtection, kmsKeyID, licenseModel, monitoringInterval,
            storageThroughput]
