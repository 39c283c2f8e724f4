//! An object that comes to rest does not say "synced" while RDS differs.

use super::{Case, Check, Violation};
use crate::kinds::conditions::complaints;

/// Called as a pass ends that leaves the object alone until its resync.
pub fn check(case: &Case) -> Option<Violation> {
    let started =
        case.life.progress.running.as_ref().filter(|pass| !pass.met_fault)?.started.serial;
    let changed = case
        .history
        .users_last_change
        .max(case.record().map_or(0, |record| record.others_last_change));
    if !case.life.is_wanted() || started < changed || case.is_in_transition() {
        return None;
    }
    let object = case.object().filter(|object| case.life.kind.says_synced(object))?;
    let mut differences: Vec<_> = case.drifts().into_iter().map(|drift| drift.difference).collect();
    if !differences.is_empty() {
        let complaints = complaints(&object);
        differences
            .retain(|found| !complaints.iter().any(|complaint| complaint.names(&found.field)));
    }
    let violation =
        || case.violation(Check::StatusIsTruthful, "it says that it is synced, but RDS differs");
    (!differences.is_empty()).then(|| violation().showing(differences))
}
