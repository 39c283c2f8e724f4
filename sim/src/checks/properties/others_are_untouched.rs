//! The controller leaves alone whatever none of its objects made, adopted or asked for.

use crate::base::json;
use crate::checks::effect::Effect;
use crate::checks::excuse::Excuses;
use crate::checks::helpers;
use crate::checks::history::RunHistory;
use crate::checks::property::{Claim, Property};
use crate::checks::view::{ObjectView, RunView};
use crate::checks::{Check, Violation};
use crate::event::KubeCall;
use crate::kinds::conditions::Complaint;
use crate::kinds::foreign;
use crate::kinds::{self, conventions};
use crate::kube::{Object, ObjectRef, Verb};

pub struct OthersAreUntouched;

impl Property for OthersAreUntouched {
    const NAME: &'static str = "others-are-untouched";
    const EXPECTATION: &'static str = "nothing is changed that is not its own";

    fn on_kube_write(
        run: RunView,
        caller: &ObjectRef,
        call: &KubeCall,
        found: &mut Vec<Violation>,
    ) {
        if is_allowed_write(run.history, call) || helpers::explain(run, call) {
            return;
        }

        let target = &call.object;
        let did = if call.verb == Verb::Delete { "deleted" } else { "changed" };
        let message = format!("the controller {did} {target}, which is the user's");
        found.push(harm(run.history, caller, target, message));
    }

    fn on_effect(view: &ObjectView, effect: &Effect, claim: Claim, found: &mut Vec<Violation>) {
        if !claim.may_manage {
            found.push(harmful_effect(view.run_history, effect));
        }
    }

    fn on_unclaimed_effect(run: RunView, effect: &Effect, found: &mut Vec<Violation>) {
        let resource = run.history.resources.get(effect.resource);
        if !resource.is_some_and(|resource| resource.is_created_by_controller) {
            found.push(harmful_effect(run.history, effect));
        }
    }

    fn after_object_write(view: &ObjectView, call: &KubeCall, found: &mut Vec<Violation>) {
        let takes_over = call.after.as_ref().is_some_and(|after| takes_over_unasked(view, after));
        let is_leftover = takes_over && only_lets_go(view, call);
        view.history.notes.has_leftover_status.set(is_leftover);
        if takes_over && !is_leftover {
            found.push(takeover(view));
        }
    }

    fn on_settled_object(view: &ObjectView, _: &Excuses, found: &mut Vec<Violation>) {
        if view.history.notes.has_leftover_status.get()
            && view.object().is_some_and(|object| takes_over_unasked(view, &object))
        {
            found.push(takeover(view));
        }
    }
}

fn takeover(view: &ObjectView) -> Violation {
    let resource = &view.history.resource;
    let message = format!("the controller took over {resource} with no adoption policy");
    harm(view.run_history, &view.history.name, resource, message)
}

/// The victim counts as a field, so that harm to another one is another failure.
fn harm(
    history: &RunHistory,
    caller: &ObjectRef,
    victim: impl ToString,
    message: String,
) -> Violation {
    // A binary can make calls outside any reconcile, and those have no object to blame.
    let blamed = history.object(caller).map(|object| &object.name);
    Violation::new(Check::OthersAreUntouched, blamed, message).naming([victim.to_string()])
}

fn harmful_effect(history: &RunHistory, effect: &Effect) -> Violation {
    let did = if effect.begins_deletion() {
        "deleted"
    } else {
        effect.disruption().map_or("changed", |disruption| disruption.past_tense())
    };
    let action = effect.call.request.action();
    let message =
        format!("the controller {did} {} with {action}, and it is not its own", effect.resource);
    harm(history, effect.caller, effect.resource, message)
}

/// Saying "synced" of a resource takes it over, even where no write to RDS was needed.
fn takes_over_unasked(view: &ObjectView, object: &Object) -> bool {
    let history = view.history;
    if history.may_manage()
        || history.is_read_only()
        || history.was_edited_during_reconcile()
        || view.truth().is_none()
    {
        return false;
    }

    let conventions = history.kind.conventions;
    conventions.says_settled(object)
        && !conventions.complaints(object).iter().any(Complaint::is_error)
}

/// The write that gives up a former resource cannot also mend the status that was made from it.
/// The controller has until the `settle` for that.
fn only_lets_go(view: &ObjectView, call: &KubeCall) -> bool {
    let (Some(before), Some(after)) = (&call.before, &call.after) else { return false };
    let kind = view.history.kind;
    kind.has_finalizer(before) && !kind.has_finalizer(after) && before["status"] == after["status"]
}

fn is_allowed_write(history: &RunHistory, call: &KubeCall) -> bool {
    if call.before.is_none() || history.created_by_controller.contains(&call.object) {
        return true;
    }
    match kinds::of(&call.object) {
        // `spec-is-preserved` judges the other writes to its own objects.
        Some(_) => call.verb != Verb::Delete,
        None => {
            is_to_connection_secret(history, call)
                || fills_password_secret(history, call)
                || is_usage_count(call)
                || is_to_own_stand_in(call)
        }
    }
}

/// An object that names a Secret to publish in asks for it to be written, and to go when it goes.
fn is_to_connection_secret(history: &RunHistory, call: &KubeCall) -> bool {
    history.objects().iter().any(|object| {
        let names_it = object.recent_connection_secrets().any(|secret| secret == call.object);
        names_it && (call.verb != Verb::Delete || !object.is_wanted())
    })
}

/// An object may ask that a password be put into the user's Secret, if that has none.
fn fills_password_secret(history: &RunHistory, call: &KubeCall) -> bool {
    let (Some(before), Some(after)) = (&call.before, &call.after) else { return false };
    history.objects().iter().any(|object| {
        let source = object.kind.password_source(object.wanted());
        let Some(source) = source.filter(|source| source.secret == call.object) else {
            return false;
        };
        let mut others = json::entries(&before["data"]).filter(|(key, _)| **key != source.key);
        object.kind.conventions.fills_password_secret(object.wanted())
            && before.secret_value(&source.key).is_none_or(|password| password.is_empty())
            && others.all(|(key, value)| after["data"][key] == *value)
    })
}

/// provider-aws also has controllers for subnets, keys and roles, which say that they are held back.
fn is_to_own_stand_in(call: &KubeCall) -> bool {
    let is_its_kind = foreign::of(&call.object)
        .is_some_and(|kind| kind.family.conventions().manages_other_services());
    is_its_kind && call.verb != Verb::Delete
}

/// Crossplane counts the users of a ProviderConfig in its status, and holds it with a finalizer.
fn is_usage_count(call: &KubeCall) -> bool {
    let kind = call.object.kind();
    let counts_usages =
        conventions::all().any(|conventions| conventions.usage_counting_kind() == Some(kind));
    if !counts_usages || call.verb == Verb::Delete {
        return false;
    }

    match (&call.before, &call.after) {
        (Some(before), Some(after)) => before["spec"] == after["spec"],
        _ => true,
    }
}
