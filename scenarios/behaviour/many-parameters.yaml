version: 1
description: >
  RDS takes 20 parameters in a call. A controller that drops one between two batches says that it is
  synced, and does not look again until its resync.
resync: 10h
steps:
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBParameterGroup
      metadata: {name: tuned}
      spec:
        name: tuned
        family: postgres17
        description: Twenty-five overrides
        parameterOverrides:
          autovacuum_analyze_threshold: "100"
          autovacuum_vacuum_cost_limit: "400"
          autovacuum_vacuum_threshold: "100"
          checkpoint_timeout: "600"
          deadlock_timeout: "2000"
          default_statistics_target: "200"
          effective_io_concurrency: "200"
          from_collapse_limit: "12"
          idle_in_transaction_session_timeout: "60000"
          join_collapse_limit: "12"
          log_connections: "1"
          log_disconnections: "1"
          log_duration: "1"
          log_lock_waits: "1"
          log_min_duration_statement: "2500"
          log_statement: ddl
          log_temp_files: "0"
          max_connections: "200"
          random_page_cost: "1.1"
          statement_timeout: "30000"
          tcp_keepalives_count: "3"
          tcp_keepalives_idle: "60"
          tcp_keepalives_interval: "10"
          track_io_timing: "1"
          work_mem: "8192"
expect:
  - controller: reference
  - controller: ack@1.6.0
    violates: status-is-truthful
    fields: [spec.parameterOverrides]
  - controller: ack@1.11.1
    violates: status-is-truthful
    fields: [spec.parameterOverrides]
