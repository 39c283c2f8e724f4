version: 1
description: >
  The fix that ACK's maintainers proposed for immutable fields. They cause no update, are filled in
  or extended from a later read and never from a write's reply, and are explained by ACK.Advisory.
extends: ack@1.11.1
kinds:
  DBCluster:
    read: {remove: [availabilityZones]}
    read-from-modify: {remove: [availabilityZones]}
    read-from-describe: {add: [availabilityZones]}
    late-initialise: {add: [availabilityZones]}
    late-initialise-extends: [availabilityZones]
    immutable: [availabilityZones]
  DBInstance:
    immutable: [availabilityZone]
