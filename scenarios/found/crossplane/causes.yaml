# One entry for each root cause. docs/evidence/found.md explains the keys, and is generated from this.
- scenario: member-is-given-a-password
  cause: An RDSInstance always makes up a password, even as a member of a cluster.
  harm: The member is never created.
  function: "`Create` in `pkg/controller/database/rdsinstance/rdsinstance.go`"
  reported: https://github.com/crossplane-contrib/provider-aws/issues/844
  first-run: 3
  seconds: 6
- scenario: crash-after-create
  cause: After a crash during Create, the runtime stops for good instead of looking for the resource by its name.
  harm: The object is not updated or deleted until someone removes an annotation.
  function: "`Reconcile` in `pkg/reconciler/managed/reconciler.go` of crossplane-runtime v1.20.0"
  reported: https://github.com/crossplane-contrib/provider-aws/issues/2273
  first-run: 5
  seconds: 8
- scenario: key-alias-never-matches
  cause: A KMS alias is compared as text with the key ARN that RDS reports.
  harm: An RDSInstance never syncs and takes no edits. A DBInstance is modified at every poll.
  function: "`CreatePatch` in `pkg/clients/database/rds.go`, and `createPatch` in `pkg/controller/rds/dbinstance/setup.go`"
  first-run: 7
  seconds: 10
- scenario: protected-cluster-never-goes
  cause: A DBCluster that is being deleted is never updated, so its protection cannot be lifted.
  harm: The deletion hangs until someone changes RDS by hand.
  function: "`preDelete` in `pkg/controller/rds/dbcluster/setup.go`"
  first-run: 9
  seconds: 19
- scenario: fixed-field-edit-ignored
  cause: An edit to a field that is fixed at creation is accepted, and never reported.
  harm: The object says that it is synced while RDS differs, even in encryption.
  function: "`isUpToDate` in `pkg/controller/rds/dbparametergroup/setup.go`, and its like in the other kinds"
  first-run: 10
  seconds: 27
- scenario: failover-starts-a-loop
  cause: A DBInstance answers a difference in a field that no Modify can change, such as its zone, with a Modify.
  harm: The database is modified at every poll, for ever.
  function: "`isUpToDate` in `pkg/controller/rds/dbinstance/setup.go`"
  reported: https://github.com/crossplane-contrib/provider-aws/issues/2300
  first-run: 11
  seconds: 38
- scenario: cluster-fields-never-compared
  cause: A DBCluster compares only some of the fields that can be modified.
  harm: Edits to the Data API, monitoring, Performance Insights, the domain and more are lost without a word.
  function: "`isUpToDate` in `pkg/controller/rds/dbcluster/setup.go`"
  reported: https://github.com/crossplane-contrib/provider-aws/pull/2297
  first-run: 12
  seconds: 42
- scenario: create-result-meets-stale-cache
  cause: The result of a Create is stored on a copy from the cache, with five quick tries.
  harm: A lagging cache stops the object for good, with no crash.
  function: "`UpdateCriticalAnnotations` in `pkg/utils/reconciler/managed/critical_annotation_updater.go`"
  first-run: 17
  seconds: 51
- scenario: instance-fields-never-read
  cause: The diff is built on late initialisation, which leaves out many fields, so those always differ.
  harm: The database is modified at every poll, for ever.
  function: "`lateInitialize` in `pkg/controller/rds/dbinstance/setup.go`, and `LateInitialize` in `pkg/clients/database/rds.go`"
  reported: https://github.com/crossplane-contrib/provider-aws/issues/1850
  first-run: 18
  seconds: 52
- scenario: empty-cluster-tag-stays
  cause: A cluster's tag with an empty value counts as wanted, even when the spec lacks it.
  harm: The tag is never removed.
  function: "`DiffTags` in `pkg/controller/rds/dbcluster/setup.go`"
  first-run: 31
  seconds: 104
- scenario: subnet-group-tag-stays
  cause: A DBSubnetGroup adds tags, and never removes one.
  harm: The tag stays, and the group is modified at every poll.
  function: "`Update` in `pkg/controller/database/dbsubnetgroup/controller.go`"
  first-run: 37
  seconds: 133
- scenario: pending-change-is-sent-again
  cause: An RDSInstance or DBCluster overlooks changes that wait for the maintenance window.
  harm: The change is sent again at every poll, for up to a week.
  function: "`CreatePatch` in `pkg/clients/database/rds.go`, and `isUpToDate` in `pkg/controller/rds/dbcluster/setup.go`"
  reported: https://github.com/crossplane-contrib/provider-aws/issues/2327
  first-run: 47
  seconds: 156
- scenario: cluster-update-resets-password
  cause: Each update of a DBCluster starts with a Modify that carries the password, whatever differs.
  harm: The master password is reset on every edit and every retry.
  function: "`preUpdate` in `pkg/controller/rds/dbcluster/setup.go`"
  reported: https://github.com/crossplane-contrib/provider-aws/issues/2327
  first-run: 50
  seconds: 168
- scenario: source-reference-never-resolved
  cause: The references and selectors for a replica's source are never resolved.
  harm: The replica is never created.
  function: "`ResolveReferences` in `apis/rds/v1alpha1/referencers.go`"
  first-run: 51
  seconds: 170
- scenario: changed-tag-is-removed
  cause: A tag with a new value is added and then removed.
  harm: The tag is missing until the next poll, while the object says that it is synced.
  function: "`postUpdate` in `pkg/controller/rds/dbinstance/setup.go` and in both kinds of parameter group"
  first-run: 62
  seconds: 234
- scenario: global-cluster-never-updated
  cause: A GlobalCluster has no comparison, so it always counts as up to date.
  harm: No edit reaches RDS, not even deletion protection.
  function: "`SetupGlobalCluster` in `pkg/controller/rds/globalcluster/setup.go`"
  first-run: 88
  seconds: 310
- scenario: security-group-order-loops
  cause: An RDSInstance compares its security groups in order.
  harm: The database is modified at every poll, for ever.
  function: "`CreatePatch` in `pkg/clients/database/rds.go`"
  reported: https://github.com/crossplane-contrib/provider-aws/pull/2321
  first-run: 90
  seconds: 315
- scenario: deletion-sends-old-version
  cause: Before each Delete, a DBInstance sends its whole spec without comparing, and drops any error.
  harm: Needless changes during deletion, and protection that cannot be lifted after a minor upgrade.
  function: "`preDelete` in `pkg/controller/rds/dbinstance/setup.go`"
  first-run: 103
  seconds: 360
- scenario: old-version-blocks-edits
  cause: An RDSInstance overlooks an older version in its comparison, but sends it with any other edit.
  harm: After a minor upgrade by RDS, no edit gets through.
  function: "`CreatePatch` in `pkg/clients/database/rds.go`"
  reported: https://github.com/crossplane-contrib/provider-aws/pull/1541
  first-run: 132
  seconds: 449
- scenario: new-password-ignored
  cause: An RDSInstance notices a new password only by comparing it with its connection Secret.
  harm: Without such a Secret, a rotation is ignored and the old password stays valid.
  function: "`GetPassword` in `pkg/clients/database/rds.go`"
  reported: https://github.com/crossplane-contrib/provider-aws/issues/1571
  first-run: 136
  seconds: 461
- scenario: window-in-mixed-case
  cause: An RDSInstance minds the case of its maintenance window.
  harm: The database is modified at every poll, for ever.
  function: "`CreatePatch` in `pkg/clients/database/rds.go`"
  reported: https://github.com/crossplane-contrib/provider-aws/issues/480
  first-run: 137
  seconds: 466
- scenario: late-initialised-value-is-enforced
  cause: Values that were copied from RDS into the spec are later sent as if the user had set them.
  harm: Storage cannot grow past the gp3 threshold, and a change under way can be undone.
  function: "`lateInitialize` in `pkg/controller/rds/dbinstance/setup.go`, and `LateInitialize` in `pkg/clients/database/rds.go`"
  reported: https://github.com/crossplane-contrib/provider-aws/issues/2034
  first-run: 144
  seconds: 504
- scenario: password-is-demanded
  cause: Creation insists on a password, even where RDS manages it or takes it from a source.
  harm: A database with a managed password, a secondary cluster or a replica cluster is never created.
  function: "`preCreate` in `pkg/controller/rds/dbinstance/setup.go` and in `pkg/controller/rds/dbcluster/setup.go`"
  reported: https://github.com/crossplane-contrib/provider-aws/issues/2061
  first-run: 150
  seconds: 535
- scenario: instance-port-never-sent
  cause: A DBInstance's port, subnet group and log exports are compared, but left out of the Modify call.
  harm: The edit never arrives, and the database is modified at every poll.
  function: "`preUpdate` in `pkg/controller/rds/dbinstance/setup.go`"
  reported: https://github.com/crossplane-contrib/provider-aws/pull/2339
  first-run: 155
  seconds: 552
- scenario: parameter-spelling-loops
  cause: A parameter is compared as text with the form in which RDS stores it.
  harm: The group is modified at every poll, for ever.
  function: "`parametersToUpdate` in `pkg/controller/rds/dbparametergroup/setup.go`"
  reported: https://github.com/crossplane-contrib/provider-aws/issues/816
  first-run: 167
  seconds: 571
- scenario: zero-monitoring-interval-loops
  cause: A monitoring interval of 0 in RDS is read as absent, so a 0 in the spec always differs.
  harm: The database is modified at every poll, for ever.
  function: "`LateInitializeIntFrom32Ptr` in `pkg/utils/pointer/late_init.go`, and `lateInitialize` in `pkg/controller/rds/dbinstance/setup.go`"
  reported: https://github.com/crossplane-contrib/provider-aws/issues/980
  first-run: 180
  seconds: 589
- scenario: restore-publishes-wrong-password
  cause: A restored RDSInstance is taken to have a password that was never sent.
  harm: Clients cannot log in.
  function: "`Create` in `pkg/controller/database/rdsinstance/rdsinstance.go`"
  reported: https://github.com/crossplane-contrib/provider-aws/issues/1542
  first-run: 183
  seconds: 592
- scenario: edit-switches-log-exports-off
  cause: An RDSInstance takes its wanted log exports from the patch, where unchanged ones are absent.
  harm: Any other edit switches the log exports off until a later poll.
  function: "`GenerateModifyDBInstanceInput` in `pkg/clients/database/rds.go`"
  reported: https://github.com/crossplane-contrib/provider-aws/issues/2186
- scenario: adopted-cluster-loses-log-exports
  cause: A DBCluster takes some unset fields for off or empty.
  harm: An adopted cluster loses its log exports, or is modified at every poll if it is protected.
  function: "`isUpToDate` in `pkg/controller/rds/dbcluster/setup.go`"
- scenario: autoscaled-storage-is-shrunk
  cause: A DBInstance tries to take back storage that autoscaling added.
  harm: The object never syncs again, and takes no edits.
  function: "`createPatch` in `pkg/controller/rds/dbinstance/setup.go`"
  reported: https://github.com/crossplane-contrib/provider-aws/issues/2255
- scenario: restore-drops-generated-password
  cause: After a restore, a DBInstance looks for its password only in the Secret of the user, and not among those that it made up.
  harm: The password is never set and is then erased, so clients cannot log in.
  function: "`PasswordUpToDate` in `pkg/clients/rds/common.go`"
- scenario: connection-secret-loses-password
  cause: An RDSInstance publishes the password that it made up once, after a Create that succeeded, and keeps it nowhere else.
  harm: A deleted Secret or a lost reply loses the password for good.
  function: "`Create` in `pkg/controller/database/rdsinstance/rdsinstance.go`"
  reported: https://github.com/crossplane-contrib/provider-aws/issues/658
- scenario: refused-parameter-is-hidden
  cause: A parameter group drops the error from its Modify call.
  harm: Refused parameters never arrive, and the object says that it is synced.
  function: "`postUpdate` in `pkg/controller/rds/dbparametergroup/setup.go` and in the cluster kind"
- scenario: observed-option-group-loses-tags
  cause: An OptionGroup writes its tags while it observes, out of reach of the management policies.
  harm: An object that may only observe removes the tags of someone else's group.
  function: "`isUpToDate` in `pkg/controller/rds/optiongroup/setup.go`"
- scenario: option-setting-edit-ignored
  cause: Options are compared by name alone.
  harm: An edit to an option's settings is lost without a word.
  function: "`diffOptions` in `pkg/controller/rds/optiongroup/setup.go`"
- scenario: throughput-edit-ignored
  cause: An RDSInstance takes its throughput for unchanged whenever its IOPS are.
  harm: An edit to the throughput is lost without a word.
  function: "`CreatePatch` in `pkg/clients/database/rds.go`"
- scenario: storage-sent-without-iops
  cause: An RDSInstance sends a new size without the IOPS that RDS needs beside it.
  harm: Storage with provisioned IOPS cannot grow by itself.
  function: "`CreatePatch` in `pkg/clients/database/rds.go`"
- scenario: name-in-mixed-case
  cause: A resource is looked for under the exact case of its external name, and RDS stores names in lower case.
  harm: The database is created, and then never found or managed.
  function: "`filterList` in `pkg/controller/rds/dbinstance/setup.go` and in the other kinds"
- scenario: service-tag-is-removed
  cause: Tags that belong to AWS are among those to remove.
  harm: The object never syncs again.
  function: "`DiffTags` in `pkg/controller/rds/utils/tags.go`"
- scenario: group-family-is-overwritten
  cause: A parameter group's family is copied from RDS over the one that the user set.
  harm: The user's edit is undone without a word.
  function: "`lateInitialize` in `pkg/controller/rds/dbparametergroup/setup.go` and in the cluster kind"
- scenario: subnet-group-tag-case-ignored
  cause: A subnet group's tag values are compared without case.
  harm: An edit that changes only the case is lost.
  function: "`IsDBSubnetGroupUpToDate` in `pkg/clients/dbsubnetgroup/dbsubnetgroup.go`"
- scenario: edited-role-stays-attached
  cause: A role association looks only for what its spec names now, and forgets what it attached before.
  harm: The database keeps access that no object grants.
  function: "`observer` in `pkg/controller/rds/dbinstanceroleassociation/setup.go`"
- scenario: restore-then-create
  cause: A restore is made in the hook before Create, and the Create call follows all the same.
  harm: Every restore is reported as a failed creation.
  function: "`preCreate` in `pkg/controller/rds/dbinstance/setup.go` and in `pkg/controller/rds/dbcluster/setup.go`"
