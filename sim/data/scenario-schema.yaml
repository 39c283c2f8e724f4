# The scenario format, for editors. src/json_schema.rs adds the definitions that come from tables.
title: An rds-sim scenario
type: object
required: [version, steps]
additionalProperties: false
properties:
  version: {const: 1}
  name: {type: string, description: "Default: the file's stem."}
  description: {type: string}
  source: {type: string, description: The address of the bug report.}
  region: &region {type: string, pattern: "^([a-z]+-){2,}[0-9]+$", examples: [us-east-1]}
  resync:
    <<: &duration {type: string, pattern: "^[0-9].*[a-zA-Z]$", examples: [90s, 10m, 2h, 7d]}
    description: "The controller's resync or poll period. Default: 10m."
  seeds: {type: integer, minimum: 1, description: "Run seeds 0 to N-1. Default: 20."}
  seed: {type: integer, minimum: 0, description: Run this one seed.}
  chaos: {type: boolean, description: "Add random faults, in another mix for each seed."}
  checks: {type: array, items: {$ref: "#/definitions/check"}, description: Optional checks to switch on.}
  immutable:
    type: array
    items: {type: string, examples: [DBCluster.spec.availabilityZones]}
    description: Fields that get the CRD rule `self == oldSelf`.
  crds:
    <<: &strings {type: [string, array], items: {type: string}}
    description: CRD files or folders, whose schemas and rules replace the built-in ones.
  mappings:
    type: string
    description: A file that says what fields of those CRDs stand for, where their names do not.
  excused:
    type: array
    items: {$ref: "#/definitions/name"}
    description: Objects that may be wholly excused when they are deleted or the run ends.
  steps:
    type: array
    minItems: 1
    description: A `settle` is implied at the end.
    items:
      anyOf: [{enum: [settle, restart]}, {$ref: "#/definitions/step"}]
  expect:
    type: array
    description: What each controller should do. One without an entry must pass every check.
    items:
      type: object
      required: [controller]
      additionalProperties: false
      properties:
        controller: {$ref: "#/definitions/controller"}
        violates: {$ref: "#/definitions/check"}
        fields: {type: array, items: {type: string}, description: Exactly the fields that the check names.}
        objects: {type: array, items: {type: string}, description: Exactly the objects that it names.}
        step: {type: integer, minimum: 1}
        seeds: {enum: [every, some]}
        binary-only: {type: boolean, description: "Only a real binary fails so, and the model of that name is skipped."}

definitions:
  controller: {type: string, description: "A name from `rds-sim controllers`, a profile file, or your own controller's name."}
  name: {type: string, pattern: "/", description: "Kind/name, Kind/namespace/name or Kind.group/name."}
  manifest:
    type: object
    required: [kind]
    properties:
      apiVersion: {type: string, examples: [rds.services.k8s.aws/v1alpha1, database.aws.crossplane.io/v1beta1, rds.aws.crossplane.io/v1alpha1, v1]}
      kind: {type: string, examples: [DBInstance, DBCluster, DBParameterGroup, DBClusterParameterGroup, DBSubnetGroup, RDSInstance, Secret]}
      metadata: {type: object}
  manifests:
    anyOf:
      - {type: string}
      - {$ref: "#/definitions/manifest"}
      - {type: array, items: {$ref: "#/definitions/manifests"}}
  step:
    type: object
    minProperties: 1
    maxProperties: 1
    additionalProperties: false
    properties:
      apply:
        allOf: [{$ref: "#/definitions/manifests"}]
        description: As `kubectl apply`. An object, a path to a manifest file, or a list of those.
      patch:
        description: The user's JSON merge patch.
        type: object
        required: [object, merge]
        additionalProperties: false
        properties:
          object: {$ref: "#/definitions/name"}
          merge: {type: object}
          optional: &optional {type: boolean, description: The scenario holds even if this cannot happen.}
      delete:
        description: As `kubectl delete`.
        type: [string, array, object]
        items: {$ref: "#/definitions/name"}
        required: [objects]
        additionalProperties: false
        properties:
          objects: *strings
          wait: {type: boolean}
          optional: *optional
      settle: {type: "null", description: "Run until quiet, then judge."}
      restart: {type: "null", description: "Kill the controller, and start it again."}
      wait: {<<: *duration, description: Let time pass.}
      rds:
        description: Someone else calls RDS.
        type: object
        required: [action]
        additionalProperties: false
        properties:
          <<: &call
            action: {$ref: "#/definitions/action"}
            input: {type: object}
            region: *region
          error: {type: string, description: The call must fail with this code.}
          optional: *optional
      existing: {type: [string, object], description: 'JSON from `aws rds describe-*`, or its file.'}
      event:
        description: RDS acts by itself.
        type: object
        required: [kind, target]
        additionalProperties: false
        properties:
          kind: {$ref: "#/definitions/event-kind"}
          target: {type: string, description: The resource's identifier.}
          region: *region
          optional: *optional
          tags: {type: object, description: For `service-tags`.}
          members: {type: object, description: For `starts-reporting`.}
      fault:
        description: The controller's next calls meet a fault.
        type: object
        required: [kind]
        additionalProperties: false
        properties:
          kind: {$ref: "#/definitions/fault-kind"}
          action: {$ref: "#/definitions/action"}
          after: {$ref: "#/definitions/action"}
          times: {type: integer, minimum: 1}
          skip: {type: integer, minimum: 0}
          optional: *optional
      upgrade:
        description: Another controller played the steps so far. The one under test takes over.
        type: object
        required: [from]
        additionalProperties: false
        properties:
          from: {$ref: "#/definitions/controller"}
      gitops:
        description: A tool applies again what the user wants, this often.
        anyOf: [*duration, {enum: [false, "off"]}]
      assert:
        description: A claim about an object, a reply of RDS, or the controller's calls.
        type: object
        additionalProperties: false
        anyOf: [{required: [object]}, {required: [rds]}, {required: [calls]}]
        properties:
          object: {$ref: "#/definitions/name"}
          contains: {type: object, minProperties: 1}
          lacks: {type: object, minProperties: 1}
          absent: {type: boolean}
          rds: {type: object, required: [action], additionalProperties: false, properties: *call}
          calls: {$ref: "#/definitions/action"}
          at-least: {type: integer, minimum: 0}
          at-most: {type: integer, minimum: 0}
