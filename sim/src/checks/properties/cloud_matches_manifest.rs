//! RDS ends up as the user wants it, and gets no write that the user has forbidden.

use crate::checks::drift::{self, DriftSubject};
use crate::checks::excuse::Excuses;
use crate::checks::property::Property;
use crate::checks::view::{ObjectView, RunView};
use crate::checks::{Check, Violation};
use crate::event::RdsCall;
use crate::kinds::Permissions;
use crate::kube::ObjectRef;

pub struct CloudMatchesManifest;

impl Property for CloudMatchesManifest {
    const NAME: &'static str = "cloud-matches-manifest";
    const EXPECTATION: &'static str = "RDS has what the user set";

    fn after_rds_write(
        run: RunView,
        caller: &ObjectRef,
        call: &RdsCall,
        found: &mut Vec<Violation>,
    ) {
        if let Some(view) = run.object(caller) {
            found.extend(check_permission(&view, call));
        }
    }

    fn on_settled_object(view: &ObjectView, excuses: &Excuses, found: &mut Vec<Violation>) {
        if view.history.is_wanted() {
            found.extend(check_drift(view, excuses));
        }
    }
}

/// A read-only object, or one with management policies, asks that RDS be spared some writes.
fn check_permission(view: &ObjectView, call: &RdsCall) -> Option<Violation> {
    let history = view.history;
    let action = call.request.action();
    let reconcile = history.progress.running.as_ref()?;

    // Creating and deleting may take other writes too.
    let is_creating =
        reconcile.writes.first().is_some_and(|write| write.action().starts_with("Create"));
    let is_step_of_create_or_delete = view.resource_must_go() || is_creating;
    let allows = |permissions: Permissions| {
        permissions.allow(action, is_step_of_create_or_delete && !permissions.is_read_only())
    };
    // The user may have changed the policies since the reconcile began.
    if allows(reconcile.permissions) || allows(history.permissions()) {
        return None;
    }

    let why = if history.is_read_only() { "it is read-only" } else { "its policies forbid that" };
    let message = format!("{why}, but the controller sent {action}");
    Some(view.violation(Check::CloudMatchesManifest, message))
}

fn check_drift(view: &ObjectView, excuses: &Excuses) -> Option<Violation> {
    let mut drifts = drift::find(view);
    drifts.retain(|drift| !excuses.covers(&drift.difference.field));
    if view.history.is_read_only() {
        return None;
    }

    let message = match drifts.first()?.subject {
        DriftSubject::Existence if view.history.kind.attachment.is_some() => {
            format!("{} does not have what it attaches", view.history.resource)
        }
        DriftSubject::Existence => format!("{} does not exist in RDS", view.history.resource),
        _ => "RDS does not have what the user set".to_owned(),
    };
    let violation = view.violation_with_refusal(Check::CloudMatchesManifest, message);
    Some(violation.showing(drifts.into_iter().map(|drift| drift.difference)))
}
