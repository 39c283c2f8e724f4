version: 1
description: A member's size is sent like any other field.
extends: ack@1.6.0
kinds:
  DBInstance:
    not-sent-for-members: {remove: [allocatedStorage]}
