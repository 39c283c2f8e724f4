//! An object's status says what is so in RDS.

use serde_json::Value;

use crate::base::json::{self, Json};
use crate::checks::history::ReconcileRecord;
use crate::checks::property::{EndingReconcile, Property};
use crate::checks::view::ObjectView;
use crate::checks::{Check, Violation, drift};
use crate::event::{Difference, KubeCall};
use crate::kinds::Kind;
use crate::kinds::api;
use crate::kube::Object;
use crate::kube::schema::SchemaNode;

pub struct StatusIsTruthful;

impl Property for StatusIsTruthful {
    const NAME: &'static str = "status-is-truthful";
    const EXPECTATION: &'static str = "the status says what is so in RDS";

    fn after_object_write(view: &ObjectView, call: &KubeCall, found: &mut Vec<Violation>) {
        found.extend(check_readiness(view, call));
    }

    fn on_reconcile_end(view: &ObjectView, ending: &EndingReconcile, found: &mut Vec<Violation>) {
        // A controller that polls faster than its resync is at rest once it stays quiet.
        let stays_quiet = ending.reconcile.follows_quiet && ending.is_clean;
        let mut untruth_if_at_rest = None;
        if stays_quiet || ending.waits_for_resync == Some(true) {
            found.extend(check_at_rest(view, ending.reconcile));
        } else if ending.waits_for_resync.is_none() {
            untruth_if_at_rest = check_at_rest(view, ending.reconcile);
        }
        view.history.notes.untruth_if_at_rest.replace(untruth_if_at_rest);
    }

    fn on_rest(view: &ObjectView, found: &mut Vec<Violation>) {
        found.extend(view.history.notes.untruth_if_at_rest.take());
    }
}

/// An object must not become ready before its resource has ever been available.
fn check_readiness(view: &ObjectView, call: &KubeCall) -> Option<Violation> {
    let history = view.history;
    if view.resource_history().is_some_and(|resource| resource.has_been_available)
        || history.was_edited_during_reconcile()
    {
        return None;
    }
    let says_ready = |object: &Object| history.kind.conventions.says_ready(object);
    if call.before.as_ref().is_some_and(says_ready) || !call.after.as_ref().is_some_and(says_ready)
    {
        return None;
    }

    let state = view.truth().map_or("absent", |truth| truth.status());
    let message = format!("it says that it is ready while {} is still {state}", history.resource);
    Some(view.violation(Check::StatusIsTruthful, message).naming(["status.conditions".to_owned()]))
}

fn check_at_rest(view: &ObjectView, reconcile: &ReconcileRecord) -> Option<Violation> {
    if reconcile.met_fault
        || !view.history.is_wanted()
        || may_have_missed_a_change(view, reconcile)
        || view.is_in_transition()
    {
        return None;
    }
    let object = view.object()?;
    if !view.history.kind.conventions.says_synced(&object) {
        return None;
    }

    check_drift(view, &object).or_else(|| check_reported(view, &object, reconcile))
}

/// Someone else has changed something since the reconcile began.
fn may_have_missed_a_change(view: &ObjectView, reconcile: &ReconcileRecord) -> bool {
    let started = reconcile.started.serial;
    started < view.watermarks().users_last_change
        || view.resource_history().is_some_and(|resource| started < resource.others_last_change)
}

/// An object that says "synced" has no drift, apart from the fields that its conditions name.
fn check_drift(view: &ObjectView, object: &Object) -> Option<Violation> {
    let drifts = drift::find(view);
    if drifts.is_empty() {
        return None;
    }

    let complaints = view.history.kind.conventions.complaints(object);
    let is_admitted = |field: &str| complaints.iter().any(|complaint| complaint.names_field(field));
    let mut differences: Vec<_> = drifts.into_iter().map(|drift| drift.difference).collect();
    differences.retain(|difference| !is_admitted(&difference.field));
    if differences.is_empty() {
        return None;
    }

    let message = "it says that it is synced, but RDS differs";
    Some(view.violation(Check::StatusIsTruthful, message).showing(differences))
}

/// The status repeats what RDS reported at some moment of the reconcile.
fn check_reported(
    view: &ObjectView,
    object: &Object,
    reconcile: &ReconcileRecord,
) -> Option<Violation> {
    let history = view.history;
    // An attachment's status is of its own entry, and not of its holder.
    let truth = view.truth().filter(|_| history.kind.attachment.is_none())?;
    // Most reconciles at rest change nothing on either side.
    let last_change = history.last_write.max(view.resource_history()?.last_change);
    if history.notes.was_truthful_at.get() == Some(last_change) {
        return None;
    }

    let earlier = reconcile.earlier_states.iter().map(|revision| revision.truth());
    let descriptions: Vec<_> = earlier.chain([truth]).map(|state| state.description()).collect();
    let untruths = untruths(history.kind, object, &descriptions);
    if untruths.is_empty() {
        // A status that matched an earlier state must be looked at again after the next reconcile.
        let is_lasting = reconcile.earlier_states.is_empty();
        history.notes.was_truthful_at.set(is_lasting.then_some(last_change));
        return None;
    }

    let message = "it has come to rest with a status other than what RDS reports";
    Some(view.violation(Check::StatusIsTruthful, message).showing(untruths))
}

/// What the status says that none of these descriptions does. The latest comes last. A member that
/// the status leaves out is no untruth, apart from the endpoint.
fn untruths(kind: &Kind, object: &Object, descriptions: &[Value]) -> Vec<Difference> {
    let Some(latest) = descriptions.last() else { return Vec::new() };
    let path = kind.conventions.status_path();
    let status = object.at(path);
    let untruth = |name: &str, reported: &Value| {
        Difference::new(&format!("{path}.{name}"), reported.clone(), status.at(name).clone())
    };

    let mut untruths = Vec::new();
    let attributes =
        |description: &Value| kind.conventions.status_of(kind, description.as_object()?);
    let states: Vec<_> = descriptions.iter().filter_map(attributes).collect();
    if let Some(of_latest) = states.last() {
        for (name, reported) in of_latest {
            let schema = &kind.schema_at(path).properties[name];
            if let Some(shown) = status.get(name)
                && !states.iter().any(|state| agrees(shown, state.at(name), schema))
            {
                untruths.push(untruth(name, reported));
            }
        }
    } else {
        // Whatever else a status holds is the controller's own.
        let reportable = api::description(kind.resource);
        for (name, shown) in json::entries(status) {
            if let Some((member, schema)) = reportable.property_like(name)
                && !descriptions.iter().any(|reported| agrees(shown, &reported[member], schema))
            {
                untruths.push(untruth(name, &latest[member]));
            }
        }
    }

    let address = status["endpoint"].as_str().unwrap_or(status.text("endpoint.address"));
    let can_show_it = kind.schema_at(path).properties.contains_key("endpoint");
    if can_show_it
        && address.is_empty()
        && descriptions.iter().all(|reported| !reported["Endpoint"].is_null())
    {
        untruths.push(untruth("endpoint", &latest["Endpoint"]));
    }

    let arn = &latest[kind.resource.arn_member()];
    if let Some(identity) = kind.conventions.identity_member()
        && status[identity].get("arn").is_some_and(|shown| shown != arn)
    {
        untruths.push(untruth(&format!("{identity}.arn"), arn));
    }
    untruths
}

/// Whether a part of the status shows what RDS reported, apart from times and the order of lists.
fn agrees(shown: &Value, reported: &Value, schema: &SchemaNode) -> bool {
    if schema.format == "date-time" {
        return true;
    }

    match (shown, &schema.items) {
        (Value::Object(members), _) => members.iter().all(|(name, shown)| {
            let member = schema.property_like(name);
            member.is_none_or(|(member, schema)| agrees(shown, &reported[member], schema))
        }),
        (Value::Array(items), Some(item_schema)) => {
            let reported = json::one_or_many(reported);
            let is_reported = |item| reported.iter().any(|other| agrees(item, other, item_schema));
            items.len() == reported.len() && items.iter().all(is_reported)
        }
        // Go writes a zero value for what is absent.
        _ if reported.is_null() => *shown == "" || *shown == 0 || *shown == false,
        _ => json::same(shown, reported),
    }
}
