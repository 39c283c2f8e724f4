//! Every resource that the controller made is owned, retained or asked for.

use std::collections::BTreeSet;

use fake_rds::ResourceType::*;

use super::history::History;
use super::{Case, Check, Scene, Violation};
use crate::json::Json;
use crate::kinds::requests;

pub fn check(history: &History, scene: Scene) -> Vec<Violation> {
    let cases = history.lives().iter().filter(|life| !life.is_closed()).map(|life| Case {
        history,
        life,
        scene,
    });
    let keeps_it = |case: &Case| case.life.has_object() || case.retains();
    let kept: BTreeSet<_> = cases.filter(keeps_it).map(|case| &case.life.resource).collect();

    let mut leaks = Vec::new();
    for (resource, record) in
        history.resources.iter().filter(|(resource, _)| !kept.contains(resource))
    {
        let Some(maker) = record.maker.map(|index| &history.lives()[index]) else { continue };
        let deletion = requests::delete(maker.kind, maker.wanted(), &maker.resource.name);
        let Some(truth) = scene.rds.truth(resource) else { continue };
        let was_asked_for = match resource.resource_type {
            Snapshot | ClusterSnapshot => {
                deletion.text("FinalDBSnapshotIdentifier").eq_ignore_ascii_case(&resource.name)
            }
            InstanceBackup | ClusterBackup => deletion.at("DeleteAutomatedBackups") == false,
            // A Multi-AZ DB cluster makes its own members.
            Instance if maker.kind.resource == Cluster => {
                truth.settings().text("DBClusterIdentifier") == maker.resource.name
                    && maker.kind.spec(maker.wanted()).get("dbClusterInstanceClass").is_some()
            }
            _ => false,
        };
        if !was_asked_for && !truth.is_being_deleted() {
            let message = format!("the controller made {resource}, which no object owns");
            leaks.push(Violation::new(Check::NothingLeaks, Some(&maker.name), message));
        }
    }
    leaks
}
