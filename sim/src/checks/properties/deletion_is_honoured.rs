//! A resource goes when the user says so, and only then.

use crate::checks::effect::Effect;
use crate::checks::excuse::Excuses;
use crate::checks::property::{Claim, Property};
use crate::checks::view::ObjectView;
use crate::checks::{Check, Violation};

pub struct DeletionIsHonoured;

impl Property for DeletionIsHonoured {
    const NAME: &'static str = "deletion-is-honoured";
    const EXPECTATION: &'static str =
        "a resource is deleted if, and only if, the user asked for that";

    fn on_effect(view: &ObjectView, effect: &Effect, claim: Claim, found: &mut Vec<Violation>) {
        if effect.begins_deletion() && (claim.is_its_resource || view.history.is_wanted()) {
            found.extend(check_deletion_is_wanted(view));
        }
    }

    fn on_settled_object(view: &ObjectView, excuses: &Excuses, found: &mut Vec<Violation>) {
        if !view.history.is_wanted() && !excuses.covers_all() && !view.was_abandoned() {
            found.extend(check_deletion_is_complete(view));
        }
    }
}

fn check_deletion_is_wanted(view: &ObjectView) -> Option<Violation> {
    if view.resource_must_go() {
        return None;
    }

    let why = if view.history.is_wanted() {
        "the object still wants it"
    } else if view.retains() {
        "it was to be retained"
    } else {
        "the object did not own it"
    };
    let message = format!("the controller deleted {}, but {why}", view.history.resource);
    Some(view.violation(Check::DeletionIsHonoured, message))
}

fn check_deletion_is_complete(view: &ObjectView) -> Option<Violation> {
    let resource_remains =
        view.resource_may_not_stay() && view.truth().is_some_and(|truth| !truth.is_being_deleted());
    let mut message = if resource_remains {
        format!("{} was to be deleted, but remains", view.history.resource)
    } else {
        format!("its finalizer {} remains", remaining_finalizer(view)?)
    };

    if let Some(cause) = &view.history.progress.last_error {
        message += &format!(" ({cause})");
    }
    Some(view.violation_with_refusal(Check::DeletionIsHonoured, message))
}

/// A finalizer that the user added is for the user to remove, so it does not count.
fn remaining_finalizer(view: &ObjectView) -> Option<String> {
    let history = view.history;
    let is_users = |finalizer: &str| {
        finalizer != history.kind.finalizer
            && history.wanted().finalizers().any(|wanted| wanted == finalizer)
    };
    let object = view.object()?;
    object.finalizers().find(|finalizer| !is_users(finalizer)).map(str::to_owned)
}
