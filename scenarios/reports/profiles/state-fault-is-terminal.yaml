version: 1
description: A refusal to delete is final, though it lasts only while something else exists.
extends: ack@1.11.1
kinds:
  DBCluster:
    terminal: {add: [InvalidDBClusterStateFault]}
  DBSubnetGroup:
    terminal: {add: [InvalidDBSubnetGroupStateFault]}
