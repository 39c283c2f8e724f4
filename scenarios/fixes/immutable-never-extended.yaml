version: 1
description: The same fix, but a list that the user wrote stays as it is.
extends: immutable-with-advice.yaml
kinds:
  DBCluster:
    late-initialise-extends: []
