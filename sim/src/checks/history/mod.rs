//! What the checks remember of a run.
//!
//! # Flow
//!
//! [`RunHistory::record`] gives each event the next [`Serial`], and updates three things:
//!
//! - an [`ObjectHistory`] for each managed object: what the user has wanted, which resource it
//!   stands for, and its recent reconciles;
//! - a [`ResourceHistory`] for each RDS resource: who created it, and who has changed it;
//! - the [`Watermarks`] of the whole run.
//!
//! What the user wants comes in apart from the events, through [`RunHistory::record_new_object`] and
//! [`RunHistory::record_edit`]. The end of a reconcile and the start of a deletion are recorded by
//! the checker, because some hooks must see the history from just before them.
//!
//! # Watermarks
//!
//! A reconcile can be blamed only for what it could have seen, and it proves something only if
//! nothing has changed since it began. So the checks compare when it started with these marks:
//!
//! | Mark | Moves on | Decides |
//! |---|---|---|
//! | `users_last_change` | The user's writes, outside changes to RDS, a restart | Which reconciles have seen what the user wants |
//! | `last_disturbance` | Those, and faults | Whether a quiet object had cause to find work |
//! | `last_change` | Those, an armed fault, a GitOps write, any change to a setting or spec | Which clean reconciles and repeated writes still count |
//! | `changing_until` | Any change to a setting | When waiting for RDS stops explaining repeated writes |
//! | `needed_until` | A resource's first such changes, and faults | When a `settle`'s allowance starts |
//! | A resource's `last_change` | Anything that happens to it, a new status too | As `last_change`, for its own object |
//! | A resource's `others_last_change` | The same, but for its own object's calls | Whether a reconcile's status can be up to date |
//! | An object's `last_write` | Any write to it | Whether its status needs another look |
//!
//! # Guarantees
//!
//! - Marks only move forward, and `users_last_change <= last_disturbance <= last_change`.
//! - What is wanted comes from the user alone, never from the live spec, which a controller can
//!   overwrite.
//! - An object's history is never removed, so its index stays valid.
//! - Only the last few reconciles are kept, so memory grows with objects and edits, and not with
//!   time. A step takes no longer for the edits and the closed objects before it.

mod naming;
mod notes;
mod object;
mod outside_changes;
mod progress;
mod recurrence;
mod references;
mod resource;
mod watermarks;

use std::collections::{BTreeMap, BTreeSet};

use fake_rds::ResourceType::{ClusterBackup, ClusterSnapshot, InstanceBackup, Snapshot};
use fake_rds::{Change, Rds, ResourceId};

pub use self::notes::CheckNotes;
pub use self::object::{ObjectHistory, Phase, Refusal};
pub use self::progress::{
    CLEAN_RECONCILES, MOST_IDLE_RECONCILES, Moment, Progress, REPEATS_OF_A_LOOP, ReconcileEnd,
    ReconcileRecord, is_busy, median_period,
};
pub use self::recurrence::TIMES_OF_A_LOOP;
pub use self::references::{Absent, Resolution};
use self::resource::ChangeCause;
pub use self::resource::ResourceHistory;
pub use self::watermarks::{Serial, Watermarks};
use crate::event::fault::FaultKind;
use crate::event::{Actor, Event, KubeCall, RdsCall};
use crate::kinds::Kinds;
use crate::kinds::helper::{self, Helper};
use crate::kinds::{self, Form};
use crate::kube::{Object, ObjectRef};

/// How many changes to one resource the user's last step can be taken to need. A controller that
/// makes more gets no more time for them.
const NEEDED_CHANGES: u32 = 3;

pub struct RunHistory<'a> {
    /// The region of an object that names none.
    pub default_region: &'a str,
    kinds: &'a Kinds,
    /// The managed objects, the oldest first.
    objects: Vec<ObjectHistory>,
    /// The indexes of those that can still matter, in order. A long run has many more that cannot.
    current: Vec<usize>,
    /// The index of the newest object with each name.
    newest: BTreeMap<ObjectRef, usize>,
    /// The indexes of those that stand for attachments.
    pub attachments: Vec<usize>,
    /// What the user wants of Secrets, Namespaces and other unmanaged objects.
    unmanaged: BTreeMap<ObjectRef, Object>,
    /// The oldest first.
    former_secrets: Vec<FormerSecret>,
    /// The unmanaged objects that the controller created.
    pub created_by_controller: BTreeSet<ObjectRef>,
    pub resources: BTreeMap<ResourceId, ResourceHistory>,
    /// The instance that has had each `DbiResourceId` last, by that id in lower case.
    instances_by_id: BTreeMap<String, ResourceId>,
    pub watermarks: Watermarks,
}

/// A version of a Secret that someone other than the controller has replaced or deleted.
struct FormerSecret {
    secret: Object,
    replaced_at: Serial,
}

// What it knows.
impl<'a> RunHistory<'a> {
    pub fn new(default_region: &'a str, kinds: &'a Kinds) -> Self {
        Self {
            default_region,
            kinds,
            objects: Vec::new(),
            current: Vec::new(),
            newest: BTreeMap::new(),
            attachments: Vec::new(),
            unmanaged: BTreeMap::new(),
            former_secrets: Vec::new(),
            created_by_controller: BTreeSet::new(),
            resources: BTreeMap::new(),
            instances_by_id: BTreeMap::new(),
            watermarks: Watermarks::new(),
        }
    }

    pub fn objects(&self) -> &[ObjectHistory] {
        &self.objects
    }

    /// The indexes of all the objects, but for some that are closed and have nothing left to report.
    pub fn current(&self) -> &[usize] {
        &self.current
    }

    /// The index of the newest managed object with this name.
    pub fn index_of(&self, name: &ObjectRef) -> Option<usize> {
        self.newest.get(name).copied()
    }

    pub fn object(&self, name: &ObjectRef) -> Option<&ObjectHistory> {
        self.newest.get(name).map(|index| &self.objects[*index])
    }

    fn object_mut(&mut self, name: &ObjectRef) -> Option<&mut ObjectHistory> {
        self.newest.get(name).map(|index| &mut self.objects[*index])
    }

    pub fn object_at_mut(&mut self, index: usize) -> &mut ObjectHistory {
        &mut self.objects[index]
    }

    fn running_reconcile(&mut self, name: &ObjectRef) -> Option<&mut ReconcileRecord> {
        self.object_mut(name)?.progress.running.as_mut()
    }

    /// What the user wants of an object, managed or not, while it exists.
    pub fn wanted(&self, name: &ObjectRef) -> Option<&Object> {
        match self.object(name) {
            Some(history) if history.has_object() => Some(history.wanted()),
            _ => self.unmanaged.get(name),
        }
    }

    pub fn namespace_of(&self, name: &ObjectRef) -> Option<&Object> {
        self.unmanaged.get(&name.namespace_object())
    }

    /// The versions of a Secret that have been replaced since this event, the newest first.
    pub fn former_secrets(&self, name: &ObjectRef, since: Serial) -> impl Iterator<Item = &Object> {
        self.former_secrets
            .iter()
            .rev()
            .take_while(move |former| former.replaced_at >= since)
            .map(|former| &former.secret)
            .filter(move |secret| ObjectRef::of(secret) == *name)
    }

    /// The last change that an object with this resource has to take in.
    pub fn last_change_seen_by(&self, resource: &ResourceId) -> Serial {
        match self.resources.get(resource) {
            Some(resource) => self.watermarks.last_change.max(resource.last_change),
            None => self.watermarks.last_change,
        }
    }

    /// The AdoptedResources and FieldExports that the user has applied.
    pub fn helpers(&self) -> impl Iterator<Item = (&ObjectRef, Helper)> {
        let helpers = self.unmanaged.iter().filter(|(name, _)| helper::is_helper(name));
        helpers.filter_map(|(name, wanted)| Some((name, Helper::of(wanted).ok()??)))
    }
}

// How it learns.
impl RunHistory<'_> {
    /// The user has created an object.
    pub fn record_new_object(&mut self, name: &ObjectRef, wanted: Object, rds: &Rds) {
        let Some(kind) = self.kinds.of(name) else {
            self.unmanaged.insert(name.clone(), wanted);
            return;
        };
        let resource = self
            .resource_named_by(kind, name, &wanted)
            .expect("a scenario's objects name their resources");
        let mut history = ObjectHistory::new(name.clone(), kind, wanted, resource, rds.now());

        // A reconcile that is under way may yet read the new object.
        if let Some(predecessor) = self.object_mut(name) {
            history.progress.running = predecessor.progress.running.take();
        }

        self.current.retain(|&index| {
            let other = &self.objects[index];
            // A reconcile that is under way may yet create its resource.
            !other.is_closed() || other.has_slow_loop() || other.progress.running.is_some()
        });
        self.current.push(self.objects.len());
        self.newest.insert(name.clone(), self.objects.len());
        self.attachments.extend(kind.attachment.map(|_| self.objects.len()));
        self.objects.push(history);
        self.locate_attachments();
    }

    /// The user has applied or patched an object that exists.
    pub fn record_edit(&mut self, name: &ObjectRef, wanted: Object, rds: &Rds) {
        let Some(kind) = self.kinds.of(name) else {
            self.unmanaged.insert(name.clone(), wanted);
            return;
        };
        let named = self.resource_named_by(kind, name, &wanted);
        if let Some(history) = self.object_mut(name) {
            history.record_edit(wanted, named, rds);
        }
        self.locate_attachments();
    }

    /// A `settle` has reported them.
    pub fn forget_slow_loops(&mut self) {
        for &index in &self.current {
            self.objects[index].notes.slow_loop.take();
        }
    }

    pub fn record(&mut self, event: &Event, rds: &Rds) {
        self.watermarks.start_event();
        match event {
            Event::Kube(call) => self.record_kube_call(call, rds),
            Event::Rds(call) if call.request.is_write() => self.record_rds_write(call, rds),
            Event::Transition(change) => self.record_change(change, ChangeCause::Time, rds),
            Event::OutsideChange(changes) => self.record_users_changes(changes, rds),
            Event::ReconcileStarted { object, has_stale_cache } => {
                self.start_reconcile(object, *has_stale_cache, rds);
            }
            Event::LoggedDiff(name, diff) => {
                if let Some(reconcile) = self.running_reconcile(name) {
                    reconcile.logged_diff.extend_from_slice(diff);
                }
            }
            Event::Diff(name, diff) => {
                if let Some(reconcile) = self.running_reconcile(name) {
                    reconcile.diff.extend_from_slice(diff);
                }
            }
            Event::Restart => self.record_restart(),
            Event::FaultArmed => self.watermarks.note_change(),
            Event::Fault(kind, name) => self.record_fault(*kind, name, rds),
            Event::Rds(_)
            | Event::Step { .. }
            | Event::ReconcileEnded(_)
            | Event::Rested(_)
            | Event::Spun(_) => {}
        }
    }

    fn start_reconcile(&mut self, name: &ObjectRef, has_stale_cache: bool, rds: &Rds) {
        let Some(index) = self.index_of(name) else { return };
        let last_change = self.last_change_seen_by(&self.objects[index].resource);
        let history = &mut self.objects[index];
        let truth = rds.truth(&history.resource);

        // A reconcile with a stale cache may know no more than the last one that had a fresh cache.
        if !has_stale_cache {
            history.version_at_reconcile = history.versions.len() - 1;
            history.progress.last_fresh_start = self.watermarks.current;
        }
        let started = Moment { serial: history.progress.last_fresh_start, time: rds.now() };
        let permissions = history.kind.conventions.permissions(&history.recent_versions()[0]);

        let mut reconcile = ReconcileRecord::new(started, permissions);
        reconcile.met_fault = has_stale_cache;
        reconcile.met_busy_resource = truth.is_some_and(|truth| is_busy(history.kind, truth));
        reconcile.follows_quiet = history.progress.is_quiet_since(last_change)
            && truth.is_none_or(|truth| truth.busy_until().is_none());

        history.progress.start_reconcile(reconcile, self.watermarks.last_disturbance);
    }

    fn record_restart(&mut self) {
        for history in &mut self.objects {
            history.progress.running = None;
        }
        self.watermarks.note_users_change();
    }

    fn record_fault(&mut self, kind: FaultKind, name: &ObjectRef, rds: &Rds) {
        if let Some(reconcile) = self.running_reconcile(name) {
            reconcile.met_fault = true;
        }
        self.watermarks.note_disturbance();

        // The time that a fault costs is not counted against the controller. Even a write that
        // alters nothing can start a transition, and have it slowed.
        let ends = match kind {
            FaultKind::SlowTransition => rds.busy_until().unwrap_or(rds.now()),
            _ => rds.now(),
        };
        self.watermarks.allow_time_until(ends.max(self.watermarks.changing_until));
    }

    fn record_kube_call(&mut self, call: &KubeCall, rds: &Rds) {
        if !call.changed_something() {
            return;
        }
        if call.by == Actor::User {
            self.watermarks.note_users_change();
        }

        if kinds::of(&call.object).is_none() {
            self.record_unmanaged_write(call, rds);
            return;
        }
        if call.before.is_none() && matches!(call.by, Actor::Controller(_)) {
            self.record_adopted_object(&call.object, rds);
        }
        if let Some(index) = self.index_of(&call.object) {
            let was_owner = self.objects[index].owns_resource;
            self.objects[index].record_kube_write(call, &mut self.watermarks, rds);
            if was_owner && !self.objects[index].owns_resource {
                self.follow_name(index);
            }
            self.note_rival_of_deletion(index);
        }
    }

    /// An object that the controller makes for an AdoptedResource is the user's from then on.
    fn record_adopted_object(&mut self, name: &ObjectRef, rds: &Rds) {
        let asked = self.helpers().find_map(|(_, helper)| match helper {
            Helper::Adopts { manifest } if ObjectRef::of(&manifest) == *name => Some(manifest),
            _ => None,
        });
        if let Some(manifest) = asked {
            self.record_new_object(name, manifest.into(), rds);
        }
    }

    fn record_unmanaged_write(&mut self, call: &KubeCall, rds: &Rds) {
        let is_controllers = matches!(call.by, Actor::Controller(_));
        if call.after.is_none() {
            self.created_by_controller.remove(&call.object);
            // What the controller deletes is still wanted, so its absence excuses nothing.
            if !is_controllers {
                self.unmanaged.remove(&call.object);
            }
        } else if call.before.is_none() && is_controllers {
            self.created_by_controller.insert(call.object.clone());
        }

        if call.object.is_secret() {
            self.record_secret_write(call, rds);
        }
    }

    fn record_secret_write(&mut self, call: &KubeCall, rds: &Rds) {
        let Some(before) = &call.before else { return };
        let is_controllers = matches!(call.by, Actor::Controller(_));
        if !is_controllers {
            let replaced_at = self.watermarks.current;
            self.former_secrets.push(FormerSecret { secret: before.clone(), replaced_at });
        }

        for &index in &self.current {
            let history = &mut self.objects[index];
            if history.connection_secret().as_ref() != Some(&call.object) {
                continue;
            }
            let key = history.kind.conventions.published_password_key(history.kind);
            let password = call.after.as_ref().and_then(|secret| secret.secret_value(key));
            if password != before.secret_value(key) {
                history.has_foreign_published_password =
                    !is_controllers && password.is_some() && rds.truth(&history.resource).is_some();
            }
        }
    }

    fn record_users_changes(&mut self, changes: &[Change], rds: &Rds) {
        for change in changes {
            self.watermarks.note_users_change();
            self.record_change(change, ChangeCause::User, rds);
        }
    }

    fn record_rds_write(&mut self, call: &RdsCall, rds: &Rds) {
        let Actor::Controller(caller) = &call.by else {
            self.record_users_changes(&call.changes, rds);
            return;
        };

        for change in &call.changes {
            self.record_controllers_change(caller, change, rds);
        }
        if let Some(history) = self.object_mut(caller) {
            history.record_rds_write(call);
        }
    }

    fn record_controllers_change(&mut self, caller: &ObjectRef, change: &Change, rds: &Rds) {
        if change.created && !change.resource.is_default() {
            self.record_creation(caller, &change.resource, rds);
        }

        let is_own = self.object(caller).is_some_and(|history| history.resource == change.resource);
        let cause = if is_own { ChangeCause::OwnReconcile } else { ChangeCause::OtherReconcile };
        self.record_change(change, cause, rds);

        if is_own && let Some(reconcile) = self.running_reconcile(caller) {
            reconcile.earlier_states.extend(change.before.clone());
        }
    }

    fn record_creation(&mut self, caller: &ObjectRef, created: &ResourceId, rds: &Rds) {
        // A replicated backup is named after its source, so only the attachment can be meant.
        let replicates = |index: &&usize| {
            created.resource_type == InstanceBackup
                && self.objects[**index].kind.has_form(Form::BackupReplication)
                && self.objects[**index].is_wanted()
        };
        let creator = self
            .responsible_for(created, caller)
            .or(self.attachments.iter().find(replicates).copied())
            .or(self.index_of(caller));
        let resource = self.resources.entry(created.clone()).or_default();
        resource.is_created_by_controller = true;
        resource.creator = creator;

        let Some(index) = creator else { return };
        let history = &self.objects[index];
        let is_backup = matches!(
            created.resource_type,
            Snapshot | ClusterSnapshot | InstanceBackup | ClusterBackup
        );
        resource.is_final_backup = is_backup && history.kind.is_database() && !history.is_wanted();

        let names_it = |version: &Object| {
            self.resource_named_by(history.kind, caller, version).as_ref() == Some(created)
        };
        // The user may have renamed it while the call was on its way.
        let is_its_resource = history.resource == *created
            || names_it(history.wanted())
            || (naming::may_be_named(history, created) && rds.truth(&history.resource).is_none())
            || (rds.truth(&history.resource).is_none() && history.versions.iter().any(names_it));
        if is_its_resource {
            self.objects[index].record_resource_created(created);
            if let Err(place) = self.current.binary_search(&index) {
                self.current.insert(place, index);
            }
            for other in self.current.clone() {
                self.note_rival_of_deletion(other);
            }
            self.locate_attachments();
        }
    }

    fn record_change(&mut self, change: &Change, cause: ChangeCause, rds: &Rds) {
        self.record_instance_id(change);
        let asks_for_stop = |index: &usize| {
            let history = &self.objects[*index];
            history.kind.has_form(Form::Power) && history.resource == change.resource
        };
        let is_stop_asked_for = self.attachments.iter().any(asks_for_stop);

        let resource = self.resources.entry(change.resource.clone()).or_default();
        resource.record(change, cause, &self.watermarks);
        if is_stop_asked_for {
            resource.outside.has_stopped_it =
                change.after.as_ref().is_some_and(|after| after.truth().is_stopped());
        }

        if change.altered {
            let truth = rds.truth(&change.resource);
            let ends = truth.and_then(|truth| truth.busy_until()).unwrap_or(change.at);
            self.watermarks.note_alteration(ends);

            // What RDS does by itself earns more time only if it starts a transition.
            let takes_time = cause != ChangeCause::Time || ends > change.at;
            if takes_time && resource.controllers_changes <= NEEDED_CHANGES {
                self.watermarks.allow_time_until(ends);
            }
        }

        if change.status.is_none() {
            for &index in &self.current {
                let history = &mut self.objects[index];
                if history.resource == change.resource {
                    history.record_resource_gone();
                }
            }
        }
    }
}
