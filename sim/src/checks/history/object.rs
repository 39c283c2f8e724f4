//! The history of one managed object, from its creation to its end. A name that is used again
//! starts a new history.

use std::collections::BTreeSet;

use fake_rds::ResourceType::{
    Cluster, ClusterBackup, ClusterSnapshot, Instance, InstanceBackup, Snapshot,
};
use fake_rds::{Rds, ResourceId, Time, Truth};
use serde_json::Value;

use super::{CheckNotes, Progress, Serial, Watermarks};
use crate::base::json::{self, Fields, Json};
use crate::event::{Actor, KubeCall, RdsCall};
use crate::kinds::{Adoption, Form, Kind, Permissions, Role, requests};
use crate::kube::{Object, ObjectRef, Verb};

/// How often a GitOps tool must put fields back for that to be a fight with the controller.
const REVERTS_OF_A_FIGHT: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    Wanted,
    /// The user has deleted the object, and a finalizer holds it.
    Deleting,
    /// The object has gone, and its resource may remain.
    Gone,
    /// Both have gone.
    Closed,
}

/// A write that RDS refused.
pub struct Refusal {
    pub action: &'static str,
    pub error: fake_rds::Error,
}

pub struct ObjectHistory {
    pub name: ObjectRef,
    pub kind: &'static Kind,
    pub created_at: Time,
    pub phase: Phase,

    /// What the user has wanted, the newest last. Never the live spec, which a controller can change.
    pub versions: Vec<Object>,
    /// The tags and parameters that any version has set. One that is removed must go from RDS too.
    pub tags_ever_set: BTreeSet<String>,
    pub parameters_ever_set: BTreeSet<String>,
    /// The index of the version that was current when its latest reconcile began.
    pub version_at_reconcile: usize,
    /// The same for the reconcile that began to delete its resource.
    pub version_at_deletion: Option<usize>,
    /// Under `adopt`, the user asked that RDS's values take the place of the spec.
    pub has_adopted_spec: bool,

    /// The resource that it stands for.
    pub resource: ResourceId,
    /// The controller created that resource for this object.
    pub created_resource: bool,
    /// The controller created it, or has adopted it as the user asked.
    pub owns_resource: bool,
    /// The object has said that it is ready, so its resource may be in use.
    pub has_been_ready: bool,
    /// The controller deleted the resource while the object still wanted it.
    pub was_deleted_while_wanted: bool,

    /// Someone else has taken the controller's finalizer off, so it cannot hold up a deletion.
    pub has_lost_finalizer: bool,
    /// While it was being deleted, its resource was one that another object had made and still had.
    pub has_met_rival_in_deletion: bool,
    /// Someone else has written over the password in its connection Secret.
    pub has_foreign_published_password: bool,
    /// The fields that a GitOps tool has put back since the user's last change, once for each time.
    pub gitops_reverts: Vec<Vec<String>>,
    /// Anyone's last write to the object.
    pub last_write: Serial,

    /// Why RDS refused the controller's latest write, if it did.
    pub last_refusal: Option<Refusal>,
    /// The last accepted value of each member that the controller sent.
    pub sent: Fields,
    /// For an attachment, each entry that the controller has added for it, with its resource.
    pub attached: Vec<(ResourceId, Value)>,
    pub progress: Progress,
    pub notes: CheckNotes,
}

// What it knows.
impl ObjectHistory {
    pub(super) fn new(
        name: ObjectRef,
        kind: &'static Kind,
        wanted: Object,
        resource: ResourceId,
        created_at: Time,
    ) -> Self {
        let owns_resource = kind.has_finalizer(&wanted);
        let mut history = Self {
            name,
            kind,
            created_at,
            phase: Phase::Wanted,
            versions: Vec::new(),
            tags_ever_set: BTreeSet::new(),
            parameters_ever_set: BTreeSet::new(),
            version_at_reconcile: 0,
            version_at_deletion: None,
            has_adopted_spec: false,
            resource,
            created_resource: false,
            owns_resource,
            has_been_ready: false,
            was_deleted_while_wanted: false,
            has_lost_finalizer: false,
            has_met_rival_in_deletion: false,
            has_foreign_published_password: false,
            gitops_reverts: Vec::new(),
            last_write: Serial::default(),
            last_refusal: None,
            sent: Fields::new(),
            attached: Vec::new(),
            progress: Progress::default(),
            notes: CheckNotes::default(),
        };
        history.add_version(wanted);
        history
    }

    pub fn wanted(&self) -> &Object {
        self.versions.last().expect("a history starts with one version")
    }

    /// The versions that its latest reconcile may have read, the newest last.
    pub fn recent_versions(&self) -> &[Object] {
        &self.versions[self.version_at_reconcile..]
    }

    /// The user has edited it since its latest reconcile began, so that may speak of another resource.
    pub fn was_edited_during_reconcile(&self) -> bool {
        self.recent_versions().len() > 1
    }

    pub fn is_wanted(&self) -> bool {
        self.phase == Phase::Wanted
    }

    pub fn has_object(&self) -> bool {
        matches!(self.phase, Phase::Wanted | Phase::Deleting)
    }

    pub fn is_closed(&self) -> bool {
        self.phase == Phase::Closed
    }

    pub fn adoption(&self) -> Adoption {
        self.kind.conventions.adoption(self.wanted()).unwrap_or(Adoption::Never)
    }

    pub fn permissions(&self) -> Permissions {
        self.kind.conventions.permissions(self.wanted())
    }

    pub fn is_read_only(&self) -> bool {
        self.kind.conventions.is_read_only(self.wanted())
    }

    pub fn connection_secret(&self) -> Option<ObjectRef> {
        self.kind.conventions.connection_secret(self.wanted())
    }

    /// The connection Secrets that its recent versions name.
    pub fn recent_connection_secrets(&self) -> impl Iterator<Item = ObjectRef> {
        let conventions = self.kind.conventions;
        self.recent_versions()
            .iter()
            .filter_map(move |version| conventions.connection_secret(version))
    }

    /// The resource is its own, or the user has asked that it take over one that exists.
    pub fn may_manage(&self) -> bool {
        self.owns_resource || self.asks_to_adopt()
    }

    /// Whether any of its recent versions asks to take over a resource.
    pub fn asks_to_adopt(&self) -> bool {
        let conventions = self.kind.conventions;
        self.recent_versions().iter().any(|version| {
            conventions.adoption(version).is_ok_and(|adoption| adoption != Adoption::Never)
                && !conventions.is_read_only(version)
        })
    }

    /// Under `adopt`, the spec's values mean nothing until the resource has been adopted.
    pub fn has_placeholder_spec(&self) -> bool {
        !self.owns_resource && self.adoption() == Adoption::Adopt
    }

    /// Whether RDS must be as the spec says.
    pub fn is_held_to_spec(&self) -> bool {
        self.permissions().update && !self.has_placeholder_spec()
    }

    /// The controller and a GitOps tool keep undoing each other's writes.
    pub fn is_fought_over(&self) -> bool {
        self.gitops_reverts.len() >= REVERTS_OF_A_FIGHT
    }

    pub fn has_slow_loop(&self) -> bool {
        self.notes.slow_loop.get().is_some()
    }

    /// Whether the object asks for this resource beside its own.
    pub fn asks_for(&self, resource: &ResourceId, truth: Truth) -> bool {
        let first_version = self.version_at_deletion.unwrap_or(self.version_at_reconcile);
        let mut deletions = self.versions[first_version..]
            .iter()
            .map(|version| requests::delete(self.kind, version, &self.resource.name));

        match resource.resource_type {
            Snapshot | ClusterSnapshot => {
                deletions.any(|deletion| self.asks_for_snapshot(&deletion, &resource.name))
            }
            InstanceBackup if self.kind.has_form(Form::BackupReplication) => true,
            InstanceBackup | ClusterBackup => {
                deletions.any(|deletion| deletion.at("DeleteAutomatedBackups") == false)
            }
            // A Multi-AZ DB cluster makes its own members.
            Instance if self.kind.resource == Cluster => {
                let has_class = |version| self.kind.has_member(version, "DBClusterInstanceClass");
                truth.settings().text("DBClusterIdentifier") == self.resource.name
                    && self.versions.iter().any(|version| has_class(version))
            }
            _ => false,
        }
    }

    fn asks_for_snapshot(&self, deletion: &Fields, snapshot: &str) -> bool {
        match deletion.text("FinalDBSnapshotIdentifier") {
            // It may want a final snapshot, and leave the name to the controller.
            "" => {
                self.kind.is_database()
                    && !self.is_wanted()
                    && deletion.at("SkipFinalSnapshot") != true
            }
            name => name.eq_ignore_ascii_case(snapshot),
        }
    }
}

// How it learns.
impl ObjectHistory {
    fn add_version(&mut self, wanted: Object) {
        self.tags_ever_set.extend(self.kind.tags(&wanted).into_keys());
        if self.kind.has_parameters() {
            self.parameters_ever_set.extend(self.kind.parameters(&wanted).into_keys());
        }
        self.versions.push(wanted);
    }

    /// `named` is the resource that the new version names.
    pub(super) fn record_edit(&mut self, wanted: Object, named: Option<ResourceId>, rds: &Rds) {
        if *self.wanted() == wanted {
            return;
        }
        self.add_version(wanted);
        self.notes.had_no_drift_at.set(None);

        // Naming another resource does not rename the one that it has.
        if let Some(named) = named
            && named != self.resource
            && !(self.owns_resource && rds.truth(&self.resource).is_some())
        {
            self.resource = named;
            self.created_resource = false;
            self.owns_resource &= self.adoption() != Adoption::Never;
        }
    }

    /// Anyone's call has changed the object.
    pub(super) fn record_kube_write(
        &mut self,
        call: &KubeCall,
        watermarks: &mut Watermarks,
        rds: &Rds,
    ) {
        self.last_write = watermarks.current;
        self.record_finalizer(call, rds);
        if call.by == Actor::User {
            self.gitops_reverts.clear();
        }

        let Some(after) = &call.after else {
            let has_resource = rds.truth(&self.resource).is_some();
            self.phase = if has_resource { Phase::Gone } else { Phase::Closed };
            return;
        };
        self.has_been_ready = self.has_been_ready || self.kind.conventions.says_ready(after);
        let is_held = after.finalizers().next().is_some();
        match call.by {
            Actor::User => {
                // A controller that holds what it only observes may write nothing when that ends.
                if is_held && self.kind.conventions.holds_observed_objects() {
                    self.record_adoption();
                }
                if call.verb == Verb::Delete {
                    self.phase = Phase::Deleting;
                }
            }
            Actor::GitOps => {
                let fields = changed_spec_fields(self.kind, call);
                self.gitops_reverts.push(fields.unwrap_or_else(|| vec!["metadata".to_owned()]));
                watermarks.note_change();
            }
            Actor::GarbageCollector | Actor::StandIn => {}
            Actor::Controller(_) => {
                if is_held || self.kind.conventions.says_synced(after) {
                    self.record_adoption();
                }
                if let Some(fields) = changed_spec_fields(self.kind, call) {
                    if let Some(reconcile) = &mut self.progress.running {
                        reconcile.spec_changes.extend(fields);
                    }
                    watermarks.note_change();
                }
            }
        }
    }

    fn record_finalizer(&mut self, call: &KubeCall, rds: &Rds) {
        let has_finalizer = |object: &Object| self.kind.has_finalizer(object);
        let was_held = call.before.as_ref().is_some_and(has_finalizer);
        let is_held = call.after.as_ref().is_some_and(has_finalizer);

        if is_held != was_held
            && matches!(call.by, Actor::Controller(_))
            && let Some(reconcile) = &mut self.progress.running
        {
            reconcile.has_changed_finalizer = true;
        }

        if is_held && !was_held {
            self.has_lost_finalizer = false;
        } else if was_held && !is_held {
            match call.by {
                Actor::User | Actor::GitOps => self.has_lost_finalizer = true,
                // With no resource left, the controller has given the name up.
                Actor::Controller(_) if self.is_wanted() => {
                    self.owns_resource &= rds.truth(&self.resource).is_some();
                }
                Actor::Controller(_) | Actor::GarbageCollector | Actor::StandIn => {}
            }
        }
    }

    /// There is a sign that the controller has taken the resource on. It counts if the user asked.
    fn record_adoption(&mut self) {
        if self.owns_resource || self.is_read_only() || self.adoption() == Adoption::Never {
            return;
        }
        self.owns_resource = true;
        if self.adoption() == Adoption::Adopt {
            self.drop_placeholders();
        }
    }

    /// Under `adopt`, only the password and later edits are what the user wants.
    fn drop_placeholders(&mut self) {
        let mut spec = json::fields(&self.wanted()["spec"]);
        spec.retain(|name, _| {
            self.kind.field(name).is_some_and(|field| matches!(field.role, Role::Password))
        });
        let mut wanted = self.wanted().to_json();
        wanted["spec"] = spec.into();

        self.versions.clear();
        self.tags_ever_set.clear();
        self.parameters_ever_set.clear();
        self.add_version(wanted.into());
        self.version_at_reconcile = 0;
        self.has_adopted_spec = true;
    }

    /// The controller has sent RDS a write while reconciling this object.
    pub(super) fn record_rds_write(&mut self, call: &RdsCall) {
        if let Some(reconcile) = &mut self.progress.running {
            reconcile.writes.push(call.request.clone());
            reconcile.refusals.extend(call.error.clone());
        }

        if !call.error.as_ref().is_some_and(fake_rds::Error::is_transient) {
            let action = call.request.action();
            self.last_refusal = call.error.clone().map(|error| Refusal { action, error });
        }

        // A call can take effect although its reply is lost.
        let was_accepted = call.error.is_none() || !call.changes.is_empty();
        if was_accepted {
            self.notes.had_no_drift_at.set(None);
            self.sent.extend(json::fields(&call.request.masked_input()));
        }
    }

    pub(super) fn record_resource_created(&mut self, resource: &ResourceId) {
        self.resource = resource.clone();
        self.created_resource = true;
        self.owns_resource = true;
        self.was_deleted_while_wanted = false;
        self.has_met_rival_in_deletion = false;
        self.sent.clear();

        // The object may have gone while the call was on its way.
        if self.is_closed() {
            self.phase = Phase::Gone;
        }
    }

    pub(super) fn record_resource_gone(&mut self) {
        self.created_resource = false;
        if self.phase == Phase::Gone {
            self.phase = Phase::Closed;
        }
    }
}

/// The paths of the fields that the call changed. `None` if it left the generation alone.
fn changed_spec_fields(kind: &Kind, call: &KubeCall) -> Option<Vec<String>> {
    let (before, after) = call.spec_change()?;
    let changes = json::merge_diff(kind.spec(before), kind.spec(after));
    let paths: Vec<_> =
        json::entries(&changes).map(|(name, _)| format!("{}.{name}", kind.spec_path())).collect();
    Some(if paths.is_empty() { vec!["spec".to_owned()] } else { paths })
}
