version: 1
description: Parameters are read back whatever their source.
extends: ack@1.6.0
kinds:
  DBParameterGroup:
    reads-parameters-of-any-source: true
