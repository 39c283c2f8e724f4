version: 1
description: >
  Overrides are split into calls of 20, and the entry that opens a new batch is put into none. The
  object says that it is synced, and the missing parameter waits for the next resync, 10 hours later
  by default. The function that splits the map has to keep that entry.
steps:
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBParameterGroup
      metadata: {name: shop}
      spec:
        name: shop
        description: Tuned
        family: postgres16
        parameterOverrides:
          autovacuum_analyze_threshold: "1"
          autovacuum_freeze_max_age: "100000001"
          autovacuum_max_workers: "2"
          autovacuum_multixact_freeze_max_age: "10000001"
          autovacuum_vacuum_threshold: "1"
          backend_flush_after: "1"
          bgwriter_delay: "11"
          bgwriter_flush_after: "1"
          bgwriter_lru_maxpages: "1"
          check_function_bodies: "1"
          checkpoint_flush_after: "1"
          max_wal_senders: "6"
          max_wal_size: "129"
          min_wal_size: "129"
          rds.adaptive_autovacuum: "1"
          rds.force_ssl: "1"
          rds.log_retention_period: "1441"
          rds.logical_replication: "1"
          rds.pg_stat_ramdisk_size: "1"
          rds.rds_superuser_reserved_connections: "1"
          shared_buffers: "17"
          ssl: "1"
expect:
  - controller: reference
  - controller: ack@1.11.1
    violates: status-is-truthful
    fields: [spec.parameterOverrides]
    seeds: some
