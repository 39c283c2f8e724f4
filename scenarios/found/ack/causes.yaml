# One entry for each root cause. docs/evidence/found.md explains the keys, and is generated from this.
- scenario: crash-after-cluster-create
  also: [adopted-character-set]
  cause: A field that the spec leaves unset, and that is not late-initialized, is compared with RDS's value.
  harm: Never synced, with a Modify every 30 s, after an adoption, a restore or a crash.
  function: "`newResourceDelta` in `pkg/resource/db_cluster/delta.go`, and that of `db_instance`"
  reported: https://github.com/aws-controllers-k8s/community/issues/2653
  first-run: 1
  seconds: 3

- scenario: window-in-mixed-case
  cause: A maintenance window is compared with regard to case, although RDS lowers it.
  harm: The instance is modified for ever.
  function: "`newResourceDelta` in `pkg/resource/db_instance/delta.go`"
  first-run: 1
  seconds: 3

- scenario: lost-create-reply
  also: [corrected-parameter-is-stuck]
  cause: Any AWS error during creation removes the finalizer, even when the resource was created.
  harm: The object is stuck, and its resource outlives it.
  function: "`createResource` in `pkg/runtime/reconciler.go` of aws-controllers-k8s/runtime v0.62.0"
  reported: https://github.com/aws-controllers-k8s/runtime/pull/268
  first-run: 5
  seconds: 13

- scenario: cluster-port-flips-for-ever
  cause: The reply to a Modify, which still has the old values, is copied over the spec.
  harm: Edits are undone, or the port changes back and forth for ever.
  function: "`customUpdate` in `pkg/resource/db_cluster/custom_update.go`"
  first-run: 6
  seconds: 16

- scenario: cluster-fields-never-sent
  cause: The ModifyDBCluster request leaves out several fields that are compared.
  harm: Class, storage, IOPS, monitoring and network type cannot be changed.
  function: "`newCustomUpdateRequestPayload` in `pkg/resource/db_cluster/custom_update.go`"
  first-run: 8
  seconds: 30

- scenario: protection-never-lifted
  cause: No kind offers the runtime a comparison to make before deleting, so an edit that lifts protection is never sent.
  harm: The deletion is stuck for good.
  function: "`preDeleteSync` in `pkg/runtime/reconciler.go` of aws-controllers-k8s/runtime v0.62.0, which finds no `DeltaForPreDelete` in the controller"
  reported: https://github.com/aws-controllers-k8s/community/issues/2436
  first-run: 9
  seconds: 53

- scenario: refused-delete-rewrites-spec
  cause: After a refused Delete, what was read from RDS is written over the spec.
  harm: The user's edits are undone.
  function: "`deleteResource` in `pkg/runtime/reconciler.go` of aws-controllers-k8s/runtime v0.62.0"
  first-run: 9
  seconds: 53

- scenario: unmanaged-cluster-says-synced
  cause: Reading an available cluster marks it synced before anything is compared.
  harm: A terminal object says that it is synced.
  function: "`sdkFind` in `pkg/resource/db_cluster/sdk.go`"
  first-run: 10
  seconds: 54

- scenario: fixed-field-edit-unexplained
  cause: Fields that are fixed at creation have no immutability rule, and no condition reports an edit of one.
  harm: The edit is dropped in silence, or a Modify goes out every 30 s.
  function: "`sdkUpdate` in `pkg/resource/db_instance/sdk.go` and the other kinds' updates, for want of `is_immutable` in `generator.yaml`"
  reported: https://github.com/aws-controllers-k8s/community/issues/1138
  first-run: 15
  seconds: 92

- scenario: member-protection-silently-ignored
  cause: Settings that belong to the cluster are ignored on a member, with no condition to say so.
  harm: A member seems protected from deletion and is not.
  function: "`customPreCompare` in `pkg/resource/db_instance/hooks.go`"
  first-run: 18
  seconds: 121

- scenario: unread-instance-fields
  cause: Fields that RDS reports under another name are never read back, so they never differ.
  harm: Edits of the port, IAM authentication, option group or password management are lost while synced.
  function: "`sdkFind` in `pkg/resource/db_instance/sdk.go`, and that of `db_cluster`"
  first-run: 19
  seconds: 126

- scenario: rotated-password-never-sent
  cause: Only the reference to the password's Secret is compared, and never its content.
  harm: The old password stays valid and the new one does not work.
  function: "`compareSecretReferenceChanges` in `pkg/resource/db_instance/hooks.go`, and that of `db_cluster`"
  first-run: 23
  seconds: 139

- scenario: key-alias-never-matches
  cause: A KMS alias is compared literally with the key's ARN.
  harm: Never synced, with a Modify every 30 s.
  function: "`newResourceDelta` in `pkg/resource/db_instance/delta.go`"
  reported: https://github.com/aws-controllers-k8s/community/issues/2728
  first-run: 24
  seconds: 140

- scenario: edited-name-replaces-instance
  also: [edited-name-takes-a-bystander]
  cause: The resource is looked up by the identifier in the spec, which may be edited.
  harm: The database is abandoned for an empty one, or someone else's is changed.
  function: "`sdkFind` in `pkg/resource/db_instance/sdk.go`, and those of the other kinds"
  first-run: 30
  seconds: 152

- scenario: cluster-parameters-in-one-call
  cause: A cluster parameter group's overrides go in one call, although RDS takes 20.
  harm: None of the parameters is set.
  function: "`syncParameters` in `pkg/resource/db_cluster_parameter_group/hooks.go`"
  first-run: 31
  seconds: 156

- scenario: failed-status-write-is-dropped
  cause: The error of a status write is dropped, and brings no retry.
  harm: A stuck object gives no reason.
  function: "`HandleReconcileError` in `pkg/runtime/reconciler.go` of aws-controllers-k8s/runtime v0.62.0"
  first-run: 32
  seconds: 211

- scenario: removed-parameter-stays
  cause: A parameter with no default value is never seen as overridden once it leaves the spec.
  harm: A removed override stays in force while synced.
  function: "`paramDiffersFromDefault` in `pkg/resource/db_parameter_group/hooks.go`, and that of `db_cluster_parameter_group`"
  first-run: 43
  seconds: 273

- scenario: endpoint-ready-while-creating
  cause: A custom endpoint counts as synced whatever its status.
  harm: Ready before it can be used, with a stale status for hours.
  function: "`IsSynced` in `pkg/resource/db_cluster_endpoint/manager.go`"
  first-run: 54
  seconds: 297

- scenario: adoption-stops-log-exports
  cause: An unset list of log exports is taken for an empty one.
  harm: Logs stop reaching CloudWatch.
  function: "`sdkFind` in `pkg/resource/db_instance/sdk.go`, and that of `db_cluster`"
  first-run: 69
  seconds: 335

- scenario: proxy-tags-never-updated
  cause: The functions that read and write a proxy's tags are never called.
  harm: Tag edits are lost while synced.
  function: "`sdkFind` in `pkg/resource/db_proxy/sdk.go`, and its `sdkUpdate`"
  first-run: 100
  seconds: 435

- scenario: proxy-security-groups-never-sent
  cause: A proxy's security groups have another name in the Modify request, and are left out.
  harm: The old groups stay in force while synced.
  function: "`newUpdateRequestPayload` in `pkg/resource/db_proxy/sdk.go`"
  first-run: 143
  seconds: 546

- scenario: late-initialised-value-is-enforced
  cause: RDS's defaults are copied into the spec, and then enforced as if the user had set them.
  harm: Backup retention that someone raised is cut back.
  function: "`lateInitializeFromReadOneOutput` in `pkg/resource/db_instance/manager.go`"
  first-run: 144
  seconds: 548

- scenario: space-in-list-parameter
  cause: A parameter's value is compared literally with the form that RDS stores.
  harm: A Modify every 5 s.
  function: "`newResourceDelta` in `pkg/resource/db_parameter_group/delta.go`"
  first-run: 145
  seconds: 549

- scenario: parameter-dropped-from-batch
  cause: The parameter that should open a new batch is put into none.
  harm: A parameter is missing for hours while synced.
  function: "`ChunkParameters` in `pkg/util/parameters.go`"
  first-run: 148
  seconds: 564

- scenario: vanished-adoptee-stays-synced
  cause: An adopted resource that is gone gives an error with no object, so no status is written.
  harm: A deleted database is shown as synced and available.
  function: "`Sync` in `pkg/runtime/reconciler.go` of aws-controllers-k8s/runtime v0.62.0"
  first-run: 151
  seconds: 568

- scenario: mysql-major-upgrade-ignored
  also: [minor-upgrade-ignored]
  cause: With automatic minor upgrades on, a version with the same first number counts as equal, even when the spec is ahead.
  harm: A requested upgrade never happens while synced.
  function: "`requireEngineVersionUpdate` in `pkg/resource/db_instance/hooks.go`, and that of `db_cluster`"
  reported: https://github.com/aws-controllers-k8s/community/issues/2835

- scenario: serverless-never-switched-on
  cause: Serverless v2 capacities are sent only if one of them differs, and not when the whole structure is new.
  harm: A cluster cannot be made serverless.
  function: "`newCustomUpdateRequestPayload` in `pkg/resource/db_cluster/custom_update.go`"
  reported: https://github.com/aws-controllers-k8s/community/issues/3036

- scenario: status-not-stored-after-update
  cause: The update returns the object that the status patch is made against, so the patch is empty.
  harm: The group, and whatever refers to it, waits for hours.
  function: "`customUpdate` in `pkg/resource/db_parameter_group/hooks.go`"

- scenario: corrected-secret-never-retried
  cause: A terminal error ends all reconciles, even when its cause lies outside the spec.
  harm: Correcting the Secret has no effect.
  function: "`HandleReconcileError` in `pkg/runtime/reconciler.go` of aws-controllers-k8s/runtime v0.62.0"
  reported: https://github.com/aws-controllers-k8s/community/issues/2076

- scenario: adoption-annotation-unnoticed
  cause: A change of annotations starts no reconcile.
  harm: The remedy that the error message gives does nothing.
  function: "`BindControllerManager` in `pkg/runtime/reconciler.go` of aws-controllers-k8s/runtime v0.62.0"
  reported: https://github.com/aws-controllers-k8s/community/issues/2821

- scenario: waiting-object-takes-a-bystander
  cause: The finalizer counts as ownership, and stays after a creation that failed before any call.
  harm: Someone else's instance is resized and gets another password.
  function: "`createResource` in `pkg/runtime/reconciler.go` of aws-controllers-k8s/runtime v0.62.0"

- scenario: cluster-snapshot-gives-empty-instance
  cause: A cluster's snapshot as the source does not select a restore.
  harm: An empty database in place of the restored one.
  function: "`sdkCreate` in `pkg/resource/db_instance/sdk.go`"

- scenario: autoscaled-storage-is-fought
  cause: Storage is compared for equality while autoscaling is on.
  harm: The object goes terminal, and later edits are refused.
  function: "`customPreCompare` in `pkg/resource/db_instance/hooks.go`"

- scenario: iops-sent-without-storage
  cause: A changed field is sent without the unchanged one that RDS demands with it.
  harm: IOPS cannot be changed, and the object goes terminal.
  function: "`newUpdateRequestPayload` in `pkg/resource/db_instance/sdk.go`"

- scenario: backup-window-breaks-member
  cause: The backup window is compared for members too, although it belongs to the cluster.
  harm: Editing the cluster's window makes every member terminal.
  function: "`newResourceDelta` in `pkg/resource/db_instance/delta.go`"

- scenario: tag-edit-releases-queued-upgrade
  cause: An edit of tags alone also sends a Modify with ApplyImmediately.
  harm: An upgrade that was queued for the maintenance window starts at once.
  function: "`sdkUpdate` in `pkg/resource/db_instance/sdk.go`, and `customUpdate` of `db_cluster`"

- scenario: named-final-snapshot-blocks-delete
  cause: A named final snapshot is sent together with the default of skipping it.
  harm: The deletion is stuck.
  function: "`ParseDeletionAnnotations` in `pkg/util/annotations.go`"

- scenario: late-secret-stops-cluster
  cause: A missing Secret is terminal in a cluster's update, and nowhere else.
  harm: The new password is never set.
  function: "`newCustomUpdateRequestPayload` in `pkg/resource/db_cluster/custom_update.go`"

- scenario: throttle-makes-parameter-unknown
  cause: A passing error in the second look-up of a parameter is reported as a terminal "unknown parameter".
  harm: The group is stuck without its parameters.
  function: "`getParameterMeta` in `pkg/resource/db_cluster_parameter_group/hooks.go`"

- scenario: cluster-major-version-never-matches
  cause: With automatic minor upgrades off, a cluster's major version is compared literally with the full one.
  harm: Never synced, with a Modify every 30 s.
  function: "`newResourceDelta` in `pkg/resource/db_cluster/delta.go`"

- scenario: padded-zones-are-fought
  cause: A cluster's zones must equal RDS's list, although RDS fills it up to three.
  harm: The controller and a GitOps tool undo each other for ever.
  function: "`newResourceDelta` in `pkg/resource/db_cluster/delta.go`"
  reported: https://github.com/aws-controllers-k8s/community/issues/2486

- scenario: kept-log-export-is-disabled
  cause: A cluster's log types are compared by pointer.
  harm: RDS is asked to disable an export that the user kept.
  function: "`getCloudwatchLogExportsConfigDifferences` in `pkg/resource/db_cluster/custom_update.go`"

- scenario: global-major-upgrade-refused
  cause: ModifyGlobalCluster is sent without AllowMajorVersionUpgrade.
  harm: A global cluster cannot get a major upgrade.
  function: "`newUpdateRequestPayload` in `pkg/resource/global_cluster/sdk.go`"
