//! An object becomes synced and stays so, or is excused; its reconciles end, and the controller lets time pass.

use crate::checks::excuse::Excuses;
use crate::checks::helpers;
use crate::checks::history::TIMES_OF_A_LOOP;
use crate::checks::property::{EndingReconcile, Property, Spin};
use crate::checks::settling::{LONGEST_RECONCILE, is_quiet};
use crate::checks::view::ObjectView;
use crate::checks::view::RunView;
use crate::checks::{Check, Violation};
use crate::kube::{Object, ObjectRef};

pub struct Settles;

impl Property for Settles {
    const NAME: &'static str = "settles";
    const EXPECTATION: &'static str = "it becomes synced";

    fn on_reconcile_end(view: &ObjectView, ending: &EndingReconcile, found: &mut Vec<Violation>) {
        if !has_lost_sync_for_no_cause(view, ending) {
            return;
        }
        let times =
            view.history.notes.recurrence.borrow_mut().lapses_of_sync.add(view.last_change());
        if times >= TIMES_OF_A_LOOP {
            let message = format!(
                "{TIMES_OF_A_LOOP} times it was quiet and then said that it is not synced, with no \
                 change by anyone"
            );
            found.push(view.violation(Check::Settles, message));
        }
    }

    fn on_spin(object: &ObjectRef, spin: Spin, found: &mut Vec<Violation>) {
        let how = match spin {
            Spin::NeverWaits => "a reconcile keeps running and never waits",
            Spin::RequeuesAtOnce => "each reconcile asks for the next at once",
        };
        let message = format!("the controller spins: {how}");
        found.push(Violation::new(Check::Settles, Some(object), message));
    }

    fn on_settled_world(run: RunView, found: &mut Vec<Violation>) {
        let unmet = helpers::unmet(run);
        found.extend(
            unmet.map(|(name, message)| Violation::new(Check::Settles, Some(name), message)),
        );
    }

    fn on_settled_object(view: &ObjectView, excuses: &Excuses, found: &mut Vec<Violation>) {
        if !view.history.is_wanted() {
            return;
        }
        let Some(object) = view.object() else { return };

        if has_endless_reconcile(view) {
            found.push(view.violation(Check::Settles, "a reconcile never ends"));
        } else if !has_settled(view, &object) && !excuses.covers_something() {
            found.push(never_synced(view, &object));
        }
    }
}

/// A reconcile that is not clean is for `no-lingering-diff` to judge.
fn has_lost_sync_for_no_cause(view: &ObjectView, ending: &EndingReconcile) -> bool {
    let EndingReconcile { reconcile, end, is_clean, .. } = *ending;
    let was_synced = reconcile.follows_quiet
        && view.history.progress.unblocked.back().is_some_and(|last| last.ended_settled);
    let has_cause = end.is_excused
        || end.has_busy_resource
        || reconcile.met_fault
        || reconcile.started.serial <= view.last_change();
    was_synced && is_clean && !end.says_settled && !has_cause && view.history.is_wanted()
}

fn has_endless_reconcile(view: &ObjectView) -> bool {
    let running = view.history.progress.running.as_ref();
    running
        .is_some_and(|reconcile| view.world.rds.now() - reconcile.started.time > LONGEST_RECONCILE)
}

fn has_settled(view: &ObjectView, object: &Object) -> bool {
    // In a loop, the status at this instant is a matter of chance.
    let was_just_settled = !is_quiet(view)
        && view.history.progress.unblocked.iter().any(|reconcile| reconcile.ended_settled);
    view.history.kind.conventions.says_settled(object) || was_just_settled
}

fn never_synced(view: &ObjectView, object: &Object) -> Violation {
    let mut message = "it never becomes synced".to_owned();
    if !view.has_reconcile_coming() {
        message += ", and no reconcile is scheduled";
    }

    let last_error = view.history.progress.last_error.clone();
    if let Some(cause) = last_error.or_else(|| longest_error_condition(view, object)) {
        message += &format!(" ({cause})");
    }
    view.violation_with_refusal(Check::Settles, message)
}

fn longest_error_condition(view: &ObjectView, object: &Object) -> Option<String> {
    let complaints = view.history.kind.conventions.complaints(object);
    complaints
        .into_iter()
        .filter(|complaint| complaint.is_error())
        .map(|complaint| complaint.text)
        .max_by_key(String::len)
}
