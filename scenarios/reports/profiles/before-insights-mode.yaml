version: 1
description: A release that does not know databaseInsightsMode yet.
extends: ack@1.6.0
kinds:
  DBInstance:
    read: {remove: [databaseInsightsMode]}
    send-when-set: {remove: [databaseInsightsMode]}
