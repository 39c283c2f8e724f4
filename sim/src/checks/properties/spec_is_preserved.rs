//! The controller never replaces a value that the user set with one that is not equal to it.

use serde_json::Value;

use crate::base::json::{self, Fields, Json};
use crate::checks::equality::{is_automatic_tag, is_equal, is_equal_parameter};
use crate::checks::history::ObjectHistory;
use crate::checks::property::Property;
use crate::checks::view::ObjectView;
use crate::checks::{Check, Violation};
use crate::event::{Difference, KubeCall};
use crate::kinds::{Field, Role, conventions};
use crate::kube::{Object, Verb};

pub struct SpecIsPreserved;

impl Property for SpecIsPreserved {
    const NAME: &'static str = "spec-is-preserved";
    const EXPECTATION: &'static str = "the spec keeps what the user set";

    fn after_object_write(view: &ObjectView, call: &KubeCall, found: &mut Vec<Violation>) {
        found.extend(check_metadata(view, call));
        found.extend(check_spec(view, call));
    }
}

fn violation_if_any(view: &ObjectView, replaced: Vec<Difference>) -> Option<Violation> {
    if replaced.is_empty() {
        return None;
    }
    let message = "the controller overwrote what the user set";
    Some(view.violation(Check::SpecIsPreserved, message).showing(replaced))
}

fn check_spec(view: &ObjectView, call: &KubeCall) -> Option<Violation> {
    let (before, after) = call.spec_change()?;
    if view.history.has_placeholder_spec() {
        return None;
    }

    let mut replaced = replaced_fields(view, before, after);
    replaced.extend(replaced_policies(view.history, before, after));
    violation_if_any(view, replaced)
}

fn replaced_fields(view: &ObjectView, before: &Object, after: &Object) -> Vec<Difference> {
    let kind = view.history.kind;
    let settings = view.truth().map(|truth| truth.settings()).unwrap_or_default();

    let mut replaced = Vec::new();
    for (field, wanted) in kind.set_fields(view.history.wanted()) {
        let written = &kind.spec(after)[field.name];
        let is_changed = kind.spec(before)[field.name] != *written;
        if is_changed && !is_kept(view, field, wanted, after, &settings) {
            replaced.push(Difference::new(&field.path, wanted.clone(), written.clone()));
        }
    }
    replaced
}

/// Whether the field in `after` still says what the user wants. `settings` are the resource's.
fn is_kept(
    view: &ObjectView,
    field: &Field,
    wanted: &Value,
    after: &Object,
    settings: &Fields,
) -> bool {
    let kind = view.history.kind;
    let written = &kind.spec(after)[field.name];
    match field.role {
        // A field that is removed says what RDS says by not showing it.
        Role::Mapped(mapping) if written.is_null() => {
            is_equal(view, mapping, wanted, &mapping.value(&Fields::new()), settings)
        }
        Role::Mapped(mapping) => is_equal(view, mapping, wanted, written, settings),
        Role::Tags => {
            let wanted_tags = kind.tags(view.history.wanted());
            let mut written_tags = kind.tags(after);
            written_tags.retain(|key, _| wanted_tags.contains_key(key) || !is_automatic_tag(key));
            wanted_tags == written_tags
        }
        Role::Parameters => {
            let written_parameters = kind.parameters(after);
            kind.parameters(view.history.wanted()).iter().all(|(name, wanted)| {
                written_parameters
                    .get(name)
                    .is_some_and(|written| is_equal_parameter(wanted, written))
            })
        }
        // Go drops a flag that is off. Only this one is on when it is unset.
        Role::Steering if written.is_null() && *wanted == false => {
            field.name != "deleteAutomatedBackups"
        }
        Role::Reference(_) | Role::Password | Role::Source | Role::Steering | Role::Ignored => {
            json::contains(written, wanted)
        }
    }
}

/// Where a family nests its settings, its policies lie beside the fields that describe the resource.
fn replaced_policies(history: &ObjectHistory, before: &Object, after: &Object) -> Vec<Difference> {
    let Some(settings) = history.kind.spec_path().strip_prefix("spec.") else { return Vec::new() };

    let mut replaced = Vec::new();
    for (name, wanted) in json::entries(&history.wanted()["spec"]) {
        let written = &after["spec"][name];
        if name != settings && before["spec"][name] == *wanted && !json::contains(written, wanted) {
            replaced.push(Difference::new(
                &format!("spec.{name}"),
                wanted.clone(),
                written.clone(),
            ));
        }
    }
    replaced
}

/// The user's labels, annotations and finalizers steer the controller, and other tools too.
fn check_metadata(view: &ObjectView, call: &KubeCall) -> Option<Violation> {
    if matches!(call.verb, Verb::PatchStatus | Verb::UpdateStatus) {
        return None;
    }
    let before = &call.before.as_ref()?["metadata"];
    let after = call.after.as_ref().map(|object| &object["metadata"]);

    let mut replaced = match after {
        Some(after) => replaced_annotations_and_labels(view, before, after),
        None => Vec::new(),
    };
    replaced.extend(lost_finalizers(view.history, before, after));
    violation_if_any(view, replaced)
}

/// `before` and `after` are the object's metadata.
fn replaced_annotations_and_labels(
    view: &ObjectView,
    before: &Value,
    after: &Value,
) -> Vec<Difference> {
    let history = view.history;
    // An instance's resource id names it as well as its identifier does.
    let names_it_too = |key: &str, written: &Value| {
        history.kind.conventions.external_name_annotation() == Some(key)
            && history.kind.identifier_field().is_some()
            && view
                .truth()
                .is_some_and(|truth| truth.current_settings().get("DbiResourceId") == Some(written))
    };
    let mut replaced = Vec::new();
    for part in ["annotations", "labels"] {
        for (key, wanted) in json::entries(&history.wanted()["metadata"][part]) {
            let written = &after[part][key];
            let is_replaced = before[part][key] == *wanted && written != wanted;
            if is_replaced && *wanted != "" && !is_bookkeeping(key) && !names_it_too(key, written) {
                let field = format!("metadata.{part}.{key}");
                replaced.push(Difference::new(&field, wanted.clone(), written.clone()));
            }
        }
    }
    replaced
}

/// Controllers keep these up to date, and a manifest may have them from `kubectl get`.
fn is_bookkeeping(key: &str) -> bool {
    let mut prefixes =
        conventions::all().flat_map(|conventions| conventions.own_annotation_prefixes());
    key.starts_with("rds-sim/") || prefixes.any(|prefix| key.starts_with(prefix))
}

/// `before` and `after` are the object's metadata. An object that has gone has no finalizer left.
fn lost_finalizers(
    history: &ObjectHistory,
    before: &Value,
    after: Option<&Value>,
) -> Option<Difference> {
    let left = after.map(|after| after.items("finalizers")).unwrap_or_default();
    let is_lost = |finalizer: &Value| {
        *finalizer != history.kind.finalizer
            && before.items("finalizers").contains(finalizer)
            && !left.contains(finalizer)
    };
    if !history.wanted()["metadata"].items("finalizers").iter().any(is_lost) {
        return None;
    }
    Some(Difference::new("metadata.finalizers", before["finalizers"].clone(), left))
}
