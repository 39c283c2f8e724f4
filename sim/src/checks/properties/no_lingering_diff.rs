//! Reconciles become clean, and stay so.
//!
//! A loop that is under way at a `settle` shows in the last reconciles. One with pauses in it may
//! not, so needless writes and relapses are counted as they happen, and the first to come back too
//! often is noted as the object's slow loop.

use std::collections::{BTreeSet, VecDeque};

use fake_rds::Request;

use crate::base::json;
use crate::base::text::roughly;
use crate::checks::excuse::Excuses;
use crate::checks::history::{Moment, Progress, ReconcileRecord, TIMES_OF_A_LOOP, median_period};
use crate::checks::property::{EndingReconcile, Property};
use crate::checks::settling::is_quiet;
use crate::checks::view::{ObjectView, RunView};
use crate::checks::{Check, Violation};
use crate::event::RdsCall;
use crate::kinds::Kind;
use crate::kube::ObjectRef;

pub struct NoLingeringDiff;

impl Property for NoLingeringDiff {
    const NAME: &'static str = "no-lingering-diff";
    const EXPECTATION: &'static str = "the controller comes to rest";

    fn after_rds_write(run: RunView, caller: &ObjectRef, call: &RdsCall, _: &mut Vec<Violation>) {
        let is_needless = call.error.is_none() && !call.changes.iter().any(|change| change.altered);
        if is_needless && let Some(view) = sender_of(run, caller, call) {
            count_needless_write(&view, &call.request);
        }
    }

    fn on_reconcile_end(view: &ObjectView, ending: &EndingReconcile, _: &mut Vec<Violation>) {
        let reconcile = ending.reconcile;
        let is_undisturbed = reconcile.started.serial > view.watermarks().last_disturbance;
        if reconcile.follows_quiet && !ending.is_clean && is_undisturbed {
            count_relapse(view, reconcile);
        }
    }

    fn on_settled_object(view: &ObjectView, excuses: &Excuses, found: &mut Vec<Violation>) {
        let violation = check_gitops_fight(view)
            .or_else(|| check_last_reconciles(view, excuses))
            .or_else(|| slow_loop(view));
        found.extend(violation);
    }

    fn on_closed_object(view: &ObjectView, found: &mut Vec<Violation>) {
        found.extend(slow_loop(view));
    }
}

fn slow_loop(view: &ObjectView) -> Option<Violation> {
    view.history.notes.slow_loop.get().cloned()
}

/// A binary can make calls outside any reconcile. Those count for the resource's object.
fn sender_of<'a>(run: RunView<'a>, caller: &ObjectRef, call: &RdsCall) -> Option<ObjectView<'a>> {
    if let Some(view) = run.object(caller) {
        return Some(view);
    }
    let written = &call.changes.first()?.resource;
    Some(run.object_at(run.history.responsible_for(written, caller)?))
}

/// RDS has accepted a write that changed nothing.
fn count_needless_write(view: &ObjectView, write: &Request) {
    let notes = &view.history.notes;
    let times = notes.recurrence.borrow_mut().count_needless(write, view.watermarks().last_change);
    if times >= TIMES_OF_A_LOOP {
        notes.slow_loop.get_or_init(|| needless_write_violation(view, write));
    }
}

fn needless_write_violation(view: &ObjectView, write: &Request) -> Violation {
    let message = format!(
        "RDS accepted the same {} {TIMES_OF_A_LOOP} times, and it changed nothing",
        write.action()
    );
    let violation = view.violation(Check::NoLingeringDiff, message);
    match view.history.progress.running.as_ref().map(ReconcileRecord::shown_diff) {
        Some(diff) if !diff.is_empty() => violation.showing(diff),
        _ => violation.naming(fields_in(view.history.kind, write)),
    }
}

/// A quiet object has found work again, with no change by anyone.
fn count_relapse(view: &ObjectView, reconcile: &ReconcileRecord) {
    let notes = &view.history.notes;
    let times = notes.recurrence.borrow_mut().relapses.add(view.watermarks().last_disturbance);
    if times >= TIMES_OF_A_LOOP {
        notes.slow_loop.get_or_init(|| relapse_violation(view, reconcile));
    }
}

fn relapse_violation(view: &ObjectView, reconcile: &ReconcileRecord) -> Violation {
    let message = format!(
        "{TIMES_OF_A_LOOP} times it was quiet and then found work again, with no change by anyone"
    );
    violation_in(view, &[reconcile], message)
}

fn check_gitops_fight(view: &ObjectView) -> Option<Violation> {
    if !view.history.is_fought_over() {
        return None;
    }

    let fields = view.history.gitops_reverts.last()?.clone();
    let message =
        "the controller and the GitOps tool keep undoing each other's changes to the spec";
    Some(view.violation(Check::NoLingeringDiff, message).naming(fields))
}

fn check_last_reconciles(view: &ObjectView, excuses: &Excuses) -> Option<Violation> {
    let progress = &view.history.progress;
    if progress.unblocked.len() <= 1 || is_quiet(view) {
        return None;
    }
    let unclean: Vec<_> =
        progress.unblocked.iter().filter(|reconcile| !reconcile.is_clean).collect();
    let last = unclean.last()?;
    // A stop just after the creation has kept the controller from showing that it was done.
    let mut writes = unclean.iter().flat_map(|reconcile| &reconcile.writes);
    if matches!(excuses, Excuses::Stopped { .. })
        && writes.next().is_some_and(|write| write.action().starts_with("Create"))
        && writes.next().is_none()
        && last.started.serial < view.last_change()
        && progress.repeat_count <= 1
    {
        return None;
    }

    let mut symptoms = Vec::new();
    if !last.shown_diff().is_empty() {
        symptoms
            .push(format!("reconciles keep finding a diff{}", describe_period(&progress.starts)));
    }
    if unclean.iter().any(|reconcile| !reconcile.writes.is_empty()) {
        symptoms.push(describe_repeated_writes(progress));
    }
    if let Some(refusal) = last.refusals.last() {
        symptoms.push(format!("RDS answers {refusal}"));
    }
    if !last.spec_changes.is_empty() {
        symptoms.push("the spec keeps being rewritten".to_owned());
    }
    Some(violation_in(view, &unclean, symptoms.join("; ")))
}

fn describe_repeated_writes(progress: &Progress) -> String {
    let mut actions: Vec<_> = progress.repeated_writes.iter().map(|write| write.action()).collect();
    actions.dedup();
    let actions = actions.join(" + ");

    match progress.repeat_count {
        1 => format!("{actions} keeps being sent, with changing input"),
        count => {
            let period = describe_period(&progress.repeat_starts);
            format!("the same {actions} was sent {count} times{period}")
        }
    }
}

fn describe_period(starts: &VecDeque<Moment>) -> String {
    match median_period(starts) {
        Some(period) => format!(", about every {}", roughly(period)),
        None => String::new(),
    }
}

/// It shows the diffs that the reconciles reported, the newest for each field. If they reported
/// none, it names the fields that they wrote.
fn violation_in(view: &ObjectView, reconciles: &[&ReconcileRecord], message: String) -> Violation {
    let violation = view.violation(Check::NoLingeringDiff, message);
    let reported: Vec<_> =
        reconciles.iter().rev().flat_map(|reconcile| reconcile.shown_diff()).collect();
    if reported.is_empty() {
        violation.naming(written_fields(view.history.kind, reconciles))
    } else {
        violation.showing(reported)
    }
}

fn written_fields(kind: &Kind, reconciles: &[&ReconcileRecord]) -> BTreeSet<String> {
    let mut fields = BTreeSet::new();
    for reconcile in reconciles {
        for write in &reconcile.writes {
            fields.extend(fields_in(kind, write));
        }
        fields.extend(reconcile.spec_changes.iter().cloned());
    }
    fields
}

/// The paths of the fields that a write sets, apart from the identifier.
fn fields_in(kind: &Kind, write: &Request) -> Vec<String> {
    let mut paths = Vec::new();
    for (member, _) in json::entries(write.input()) {
        if member != kind.resource.identifier_member()
            && let Some(field) = kind.field_for_member(member)
        {
            paths.push(field.path.clone());
        }
    }
    paths
}
