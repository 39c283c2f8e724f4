version: 1
description: Every Modify carries the subnet group.
extends: ack@1.6.0
kinds:
  DBInstance:
    send-when-set: {add: [dbSubnetGroupName]}
