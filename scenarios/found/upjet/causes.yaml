# One entry for each root cause. docs/evidence/found.md explains the keys, and is generated from this.
- scenario: protection-lifted-after-delete
  cause: Delete lifts deletion protection only if `applyImmediately` is also set.
  harm: The object never goes, and the database stays and is billed.
  function: "`resourceInstanceDelete` in `internal/service/rds/instance.go` of terraform-provider-aws, and `resourceClusterDelete` in `cluster.go`"
  first-run: 5
  seconds: 42

- scenario: queued-change-is-resent
  cause: The read ignores pending values, except for the engine version.
  harm: A Modify call every minute or two, for up to a week.
  function: "`resourceInstanceRead` in `internal/service/rds/instance.go` of terraform-provider-aws, and `resourceClusterRead` in `cluster.go`"
  first-run: 6
  seconds: 43

- scenario: endpoint-renamed-to-its-proxy
  cause: The external-name template has the endpoint and its proxy in the wrong order.
  harm: No ProxyEndpoint stays synced or can be changed.
  function: "The entry for `aws_db_proxy_endpoint` in `config/externalname.go`"
  reported: https://github.com/crossplane-contrib/provider-upjet-aws/issues/2195
  first-run: 10
  seconds: 57

- scenario: restart-loses-new-instance
  cause: A background creation keeps the new resource's id only in memory until it ends.
  harm: The object never becomes ready, and its database runs unmanaged.
  function: "`Create` in `pkg/controller/external_async_tfpluginsdk.go` of crossplane/upjet"
  reported: https://github.com/crossplane-contrib/provider-upjet-aws/issues/1346
  first-run: 13
  seconds: 69

- scenario: multi-az-restore-lacks-class
  cause: A cluster's restore request leaves out the instance class.
  harm: A Multi-AZ DB cluster cannot be restored.
  function: "`resourceClusterCreate` in `internal/service/rds/cluster.go` of terraform-provider-aws"
  reported: https://github.com/hashicorp/terraform-provider-aws/issues/26773
  first-run: 16
  seconds: 83

- scenario: key-alias-blocks-updates
  cause: A KMS alias is let through unvalidated, and then compared as text with the key's ARN.
  harm: The database is created, but never syncs and takes no edit.
  function: "`getResourceDataDiff` in `pkg/controller/external_tfpluginsdk.go` of crossplane/upjet"
  first-run: 19
  seconds: 99

- scenario: ready-while-creating
  cause: Any resource that exists is marked Ready, whatever its status.
  harm: Dependants start against a database that takes no connections yet.
  function: "`Observe` in `pkg/controller/external_tfpluginsdk.go` of crossplane/upjet"
  reported: https://github.com/crossplane-contrib/provider-upjet-aws/issues/1905
  first-run: 23
  seconds: 114

- scenario: late-initialised-throughput
  cause: Values that RDS derives are late-initialised into the spec, and enforced after they stop applying.
  harm: The object stops syncing, and later edits fail with it.
  function: "`Configure` in `config/cluster/rds/config.go`, and its namespaced copy"
  first-run: 25
  seconds: 120

- scenario: new-member-is-rebooted
  cause: A new member gets its certificate authority by a Modify and an unconditional reboot.
  harm: A needless restart of a member that is already in service.
  function: "`resourceClusterInstanceCreate` in `internal/service/rds/cluster_instance.go` of terraform-provider-aws"
  first-run: 30
  seconds: 133

- scenario: import-resets-unset-fields
  cause: The diff is taken before late initialisation, and applied although the spec has since changed.
  harm: Protection or monitoring goes off for a while, or a cluster leaves its global cluster for good.
  function: "`Observe` in `pkg/controller/external_tfpluginsdk.go` of crossplane/upjet"
  first-run: 55
  seconds: 250

- scenario: key-reference-gives-bare-id
  cause: Several KMS references resolve to the key's id, where the ARN is needed.
  harm: Endless Modify calls, or for a backup replication an object that never syncs.
  function: "`Configure` in `config/cluster/rds/config.go`, and its namespaced copy, and `KnownReferencers` in `config/overrides.go`"
  first-run: 66
  seconds: 270

- scenario: password-lost-in-restart
  cause: Rebuilt state takes the password from the current Secret, as if RDS already had it.
  harm: The Secret holds a password that does not work, while the object says synced.
  function: "`Connect` in `pkg/controller/external_tfpluginsdk.go` of crossplane/upjet"
  first-run: 73
  seconds: 330

- scenario: proxy-auth-default-differs
  cause: An `auth` entry is hashed with fields that RDS fills in and that have no default.
  harm: The proxy is modified without end.
  function: "`resourceProxy` in `internal/service/rds/proxy.go` of terraform-provider-aws"
  reported: https://github.com/hashicorp/terraform-provider-aws/issues/20119
  first-run: 80
  seconds: 399

- scenario: stopped-instance-never-starts
  cause: The update waits for the instance to be available before it would start it.
  harm: A stopped database cannot be started again.
  function: "`instanceStateResource.Update` in `internal/service/rds/instance_state.go` of terraform-provider-aws"
  reported: https://github.com/crossplane-contrib/provider-upjet-aws/issues/2100
  first-run: 108
  seconds: 606

- scenario: empty-tag-blocks-removal
  cause: The diff carries no raw state, which Terraform needs for the old tags once any tag is empty.
  harm: A removed tag stays, and tags are written about once a second for ever.
  function: "`getResourceDataDiff` in `pkg/controller/external_tfpluginsdk.go` of crossplane/upjet"
  first-run: 114
  seconds: 808

- scenario: oracle-patch-is-dropped
  cause: The guard against downgrades takes any two non-numeric version parts as equal.
  harm: Oracle's quarterly patches are silently never applied.
  function: "`compareVersionComponents` in `config/cluster/rds/utils/engine_version.go`, and its namespaced copy"

- scenario: generated-password-goes-with-orphan
  cause: A generated password's Secret is owned by the object, even if the database is to be kept.
  harm: The master password of a retained database is lost.
  function: "`PasswordGenerator` in `config/cluster/common/common.go`, and its namespaced copy"

- scenario: initial-value-is-enforced
  cause: Late initialisation copies fields that `initProvider` sets into `forProvider`.
  harm: A value meant only for creation is enforced, which here shortens backups.
  function: "The generated `LateInitialize` in `apis/namespaced/rds/v1beta1/zz_instance_terraformed.go`, and those of the other kinds"
  reported: https://github.com/crossplane-contrib/provider-upjet-aws/issues/1260

- scenario: member-version-after-upgrade
  cause: ClusterInstance lacks the guard that ignores a version older than RDS's.
  harm: After an automatic upgrade, members stop syncing and loop.
  function: "`Configure` in `config/cluster/rds/config.go`, and its namespaced copy"
  reported: https://github.com/crossplane-contrib/provider-upjet-aws/issues/1901

- scenario: apply-method-differs-for-ever
  cause: A parameter's apply method is compared as if RDS stored it.
  harm: A write every few seconds, for ever.
  function: "`parameterHash` in `internal/service/rds/parameter_group.go` of terraform-provider-aws"
  reported: https://github.com/crossplane-contrib/provider-upjet-aws/issues/1286

- scenario: cluster-default-parameter-unread
  cause: A cluster group's read leaves out parameters whose source is the engine's default.
  harm: A write every few seconds, for ever.
  function: "`resourceClusterParameterGroupRead` in `internal/service/rds/cluster_parameter_group.go` of terraform-provider-aws"
  reported: https://github.com/hashicorp/terraform-provider-aws/issues/23335

- scenario: third-zone-blocks-updates
  cause: The zone that RDS adds to a cluster counts as a change that needs replacement.
  harm: The cluster never syncs and takes no edit.
  function: "`resourceCluster` in `internal/service/rds/cluster.go` of terraform-provider-aws, in the schema of `availability_zones`"
  reported: https://github.com/hashicorp/terraform-provider-aws/issues/29149

- scenario: multi-az-storage-type-refused
  cause: A new storage type for a Multi-AZ DB cluster is taken to need replacement.
  harm: The storage type cannot be changed, and other edits are blocked meanwhile.
  function: "`resourceCluster` in `internal/service/rds/cluster.go` of terraform-provider-aws, in its `CustomizeDiff`"
  reported: https://github.com/hashicorp/terraform-provider-aws/issues/48438

- scenario: write-forwarding-is-not-read
  cause: A cluster's read never looks at write forwarding.
  harm: Drift is neither seen nor repaired, and writes through readers fail.
  function: "`resourceClusterRead` in `internal/service/rds/cluster.go` of terraform-provider-aws"
