version: 1
description: >
  A new cluster parameter group has 21 overrides, which go in one call although RDS takes 20. The
  refusal comes after the group was created, but counts as a failed creation, so the finalizer is
  removed and the object goes terminal with "Resource already exists". The overrides need batches,
  and an error after Create should keep the finalizer.
steps:
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBClusterParameterGroup
      metadata: {name: shop}
      spec:
        name: shop
        description: Tuned
        family: aurora-postgresql16
        parameterOverrides:
          allow_in_place_tablespaces: "1"
          ansi_constraint_trigger_ordering: "1"
          ansi_force_foreign_key_checks: "1"
          ansi_qualified_update_set_target: "1"
          apg_ccm_enabled: "1"
          apg_enable_batch_mode_function_execution: "1"
          apg_enable_correlated_any_transform: "1"
          apg_enable_function_migration: "1"
          apg_enable_not_in_transform: "1"
          apg_enable_remove_redundant_inner_joins: "1"
          apg_enable_semijoin_push_down: "1"
          autovacuum_max_workers: "2"
          autovacuum_naptime: "2"
          effective_cache_size: "2"
          hot_standby_feedback: "1"
          idle_in_transaction_session_timeout: "1"
          log_checkpoints: "1"
          log_destination: "stderr"
          log_hostname: "1"
          log_rotation_age: "2"
          log_rotation_size: "1"
expect:
  - controller: reference
  - controller: ack@1.11.1
    violates: cloud-matches-manifest
    fields: [spec.parameterOverrides]
