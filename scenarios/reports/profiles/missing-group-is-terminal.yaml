version: 1
description: A subnet group that is not there yet is a final error.
extends: ack@1.11.1
kinds:
  DBInstance:
    terminal: {add: [DBSubnetGroupNotFoundFault]}
