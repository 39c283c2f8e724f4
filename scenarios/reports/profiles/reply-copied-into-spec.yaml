version: 1
description: The reply to Modify is copied into the spec, and pending values are not read.
extends: ack@1.6.0
kinds:
  DBInstance:
    read-from-modify: [dbInstanceClass]
    read-pending: []
