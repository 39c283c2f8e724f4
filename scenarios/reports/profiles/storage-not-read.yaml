version: 1
description: The size is kept out of the comparison for every instance, and not only for members.
extends: ack@1.11.1
kinds:
  DBInstance:
    read: {remove: [allocatedStorage]}
