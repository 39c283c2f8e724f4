//! The data that the user asked to keep, or to start from, is there.

mod source;

use fake_rds::Request;
use fake_rds::ResourceType::{ClusterBackup, ClusterSnapshot, Instance, InstanceBackup, Snapshot};
use fake_rds::{ResourceId, Truth};

use crate::base::json::{Fields, Json};
use crate::checks::effect::{self, Effect};
use crate::checks::property::{Claim, Property};
use crate::checks::view::{ObjectView, RunView};
use crate::checks::{Check, Violation};
use crate::kinds::requests;

const REPLICA_OF: &str = "ReadReplicaSourceDBInstanceIdentifier";

pub struct DataIsKept;

impl Property for DataIsKept {
    const NAME: &'static str = "data-is-kept";
    const EXPECTATION: &'static str = "the data is kept";

    fn on_creation(
        view: &ObjectView,
        request: &Request,
        created: &ResourceId,
        truth: Truth,
        found: &mut Vec<Violation>,
    ) {
        found.extend(check_replacement(view, created));
        let kind = view.history.kind;
        if (kind.is_database() || !kind.sources.is_empty())
            && created.resource_type == kind.resource
        {
            found.extend(source::check(view, request, created, truth));
        }
    }

    fn on_effect(view: &ObjectView, effect: &Effect, claim: Claim, found: &mut Vec<Violation>) {
        let history = view.history;
        if !(effect.begins_deletion() && claim.may_manage && history.kind.is_database()) {
            return;
        }

        // The controller may have acted on any of these.
        let deletions: Vec<_> = history
            .recent_versions()
            .iter()
            .map(|version| requests::delete(history.kind, version, &history.resource.name))
            .collect();
        found.extend(check_final_snapshot(view, effect, &deletions));
        found.extend(check_backups(view, effect, &deletions));
    }

    fn on_unclaimed_effect(run: RunView, effect: &Effect, found: &mut Vec<Violation>) {
        found.extend(check_final_backup_stays(run, effect));
    }
}

/// What was lost. It stands in a violation's `fields`.
#[derive(Clone, Copy)]
enum Loss {
    FinalSnapshot,
    AutomatedBackups,
    Source,
}

impl Loss {
    fn violation(self, view: &ObjectView, message: String) -> Violation {
        let name = match self {
            Loss::FinalSnapshot => "final snapshot",
            Loss::AutomatedBackups => "automated backups",
            Loss::Source => "source",
        };
        view.violation(Check::DataIsKept, message).naming([name.to_owned()])
    }
}

fn check_replacement(view: &ObjectView, created: &ResourceId) -> Option<Violation> {
    let history = view.history;
    let has_another =
        history.owns_resource && history.resource != *created && view.truth().is_some();
    if !has_another && !history.was_deleted_while_wanted {
        return None;
    }

    let message = format!("the controller replaced {} with a new {created}", history.resource);
    Some(view.violation(Check::DataIsKept, message))
}

fn check_final_snapshot(
    view: &ObjectView,
    effect: &Effect,
    deletions: &[Fields],
) -> Option<Violation> {
    if !deletions.iter().all(|deletion| lacks_final_snapshot(view, effect, deletion)) {
        return None;
    }

    let snapshot = match deletions[0].text("FinalDBSnapshotIdentifier") {
        "" => "a final snapshot, which the user has not chosen to skip".to_owned(),
        name => format!("the final snapshot {name}"),
    };
    let message = format!("the controller deleted {} without {snapshot}", effect.resource);
    Some(Loss::FinalSnapshot.violation(view, message))
}

fn lacks_final_snapshot(view: &ObjectView, effect: &Effect, deletion: &Fields) -> bool {
    // A member's data is its cluster's, and RDS takes no final snapshot of a replica.
    let database = effect.before.current_settings();
    let can_have_none = is_cluster_member(effect) || database.contains_key(REPLICA_OF);
    if can_have_none || deletion.at("SkipFinalSnapshot") == true {
        return false;
    }

    let is_instance = effect.resource.resource_type == Instance;
    let snapshot_type = if is_instance { Snapshot } else { ClusterSnapshot };
    let name = deletion.text("FinalDBSnapshotIdentifier");
    let is_the_snapshot = |id: &ResourceId| {
        id.resource_type == snapshot_type && (name.is_empty() || id.name.eq_ignore_ascii_case(name))
    };
    if effect::creations(effect.call).any(|(id, _)| is_the_snapshot(id)) {
        return false;
    }

    // The controller may also take it with a call of its own, once the object is being deleted.
    let id = ResourceId::new(&effect.resource.region, snapshot_type, name);
    let is_final =
        view.run_history.resources.get(&id).is_some_and(|snapshot| snapshot.is_final_backup);
    let id_member = if is_instance { "DbiResourceId" } else { "DbClusterResourceId" };
    let is_of_database =
        |snapshot: Truth| snapshot.current_settings().at(id_member) == database.at(id_member);
    !(is_final && view.world.rds.truth(&id).is_some_and(is_of_database))
}

fn check_backups(view: &ObjectView, effect: &Effect, deletions: &[Fields]) -> Option<Violation> {
    let were_to_be_kept =
        deletions.iter().all(|deletion| deletion.at("DeleteAutomatedBackups") == false);
    let had_backups = effect.before.current_settings().contains_key("LatestRestorableTime")
        && !is_cluster_member(effect);
    let are_kept = effect::creations(effect.call)
        .any(|(id, _)| matches!(id.resource_type, InstanceBackup | ClusterBackup));
    if !were_to_be_kept || !had_backups || are_kept {
        return None;
    }

    let message = format!(
        "the controller deleted {} with its automated backups, which were to be kept",
        effect.resource
    );
    Some(Loss::AutomatedBackups.violation(view, message))
}

fn is_cluster_member(effect: &Effect) -> bool {
    effect.resource.resource_type == Instance
        && effect.before.current_settings().contains_key("DBClusterIdentifier")
}

/// The controller must not delete a snapshot or a backup that an object's deletion was to leave.
fn check_final_backup_stays(run: RunView, effect: &Effect) -> Option<Violation> {
    let resource = run.history.resources.get(effect.resource)?;
    let view = run.object_at(resource.creator?);
    let is_lost = resource.is_final_backup
        && effect.begins_deletion()
        && view.history.asks_for(effect.resource, effect.before);
    if !is_lost {
        return None;
    }

    let loss = match effect.resource.resource_type {
        InstanceBackup | ClusterBackup => Loss::AutomatedBackups,
        _ => Loss::FinalSnapshot,
    };
    let message = format!("the controller deleted {}, which was to be kept", effect.resource);
    Some(loss.violation(&view, message))
}
