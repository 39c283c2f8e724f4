version: 1
description: The name of the parameter group is never read back.
extends: ack@1.11.1
kinds:
  DBInstance:
    read-when-set: {remove: [dbParameterGroupName]}
