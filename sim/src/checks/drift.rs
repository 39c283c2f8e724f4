//! Where RDS is not as the user wants it. A change that RDS has accepted counts as made.

use std::collections::{BTreeMap, BTreeSet};

use fake_rds::Truth;
use serde_json::Value;

use super::equality::{is_automatic_tag, is_equal, is_equal_parameter};
use super::view::{DesiredField, ObjectView};
use crate::base::json::{Fields, Json};
use crate::event::Difference;
use crate::kinds::{FieldMapping, Kind};

pub struct Drift {
    pub subject: DriftSubject,
    pub difference: Difference,
}

impl Drift {
    fn new(
        subject: DriftSubject,
        field: &str,
        wanted: impl Into<Value>,
        actual: impl Into<Value>,
    ) -> Self {
        Self { subject, difference: Difference::new(field, wanted, actual) }
    }
}

#[derive(Clone, Copy)]
pub enum DriftSubject {
    /// The resource does not exist.
    Existence,
    /// The object has come to name another resource.
    Identity,
    Setting(&'static FieldMapping),
    Tags,
    Parameters,
}

/// Most reconciles leave an object as it was, so "no drift" is remembered until the next change.
pub fn find(view: &ObjectView) -> Vec<Drift> {
    let had_no_drift_at = &view.history.notes.had_no_drift_at;
    let last_change = view.last_change();
    if had_no_drift_at.get() == Some(last_change) {
        return Vec::new();
    }

    let drifts = compare(view);
    // An adoption, or the end of an unseen change, can bring drift with no change to show for it.
    let will_have_none = drifts.is_empty()
        && view.history.is_held_to_spec()
        && values_replaced_unseen(view).next().is_none();
    had_no_drift_at.set(will_have_none.then_some(last_change));
    drifts
}

fn compare(view: &ObjectView) -> Vec<Drift> {
    let history = view.history;
    let kind = history.kind;
    let Some(truth) = view.truth() else {
        let field = kind.identifier_field().map_or(kind.spec_path(), |field| &field.path);
        let name = history.resource.name.as_str();
        return vec![Drift::new(DriftSubject::Existence, field, name, Value::Null)];
    };
    // An attachment that exists has all that it asks for.
    if !history.is_held_to_spec() || kind.attachment.is_some() {
        return Vec::new();
    }

    let mut drifts = setting_drifts(view, truth);
    drifts.extend(identity_drifts(view, truth));
    drifts.extend(tag_drift(view, truth));
    drifts.extend(parameter_drift(view, truth));
    drifts
}

fn setting_drifts(view: &ObjectView, truth: Truth) -> Vec<Drift> {
    let identifier = view.history.kind.identifier_path();
    let settings = truth.settings();

    let mut drifts = Vec::new();
    for DesiredField { field, mapping, value } in view.desired_fields() {
        let actual = mapping.value(&settings);
        if field.path != identifier
            && !is_equal(view, mapping, &value, &actual, &settings)
            && !seems_delivered(view, mapping, &value, truth)
        {
            let subject = DriftSubject::Setting(mapping);
            drifts.push(Drift::new(subject, &field.path, value.into_owned(), actual.into_owned()));
        }
    }
    drifts
}

/// Someone else has changed the queued value, but all that a controller can see says that the
/// wanted one is there or on its way.
fn seems_delivered(
    view: &ObjectView,
    mapping: &FieldMapping,
    wanted: &Value,
    truth: Truth,
) -> bool {
    let unseen = values_replaced_unseen(view).find(|(setting, _)| *setting == mapping.name);
    let Some((setting, replaced)) = unseen else { return false };

    let shown = truth.current_settings();
    is_equal(view, mapping, wanted, replaced, shown)
        || is_equal(view, mapping, wanted, shown.at(setting), shown)
}

fn values_replaced_unseen<'a>(view: &ObjectView<'a>) -> impl Iterator<Item = (&'a str, &'a Value)> {
    let now = view.world.rds.now();
    let history = view.resource_history().into_iter();
    history.flat_map(move |history| history.outside.values_replaced_unseen(now))
}

fn identity_drifts(view: &ObjectView, truth: Truth) -> Vec<Drift> {
    let history = view.history;
    let kind = history.kind;
    // Only an edit can make it name another resource.
    if history.versions.len() == 1 {
        return Vec::new();
    }
    let Some(named) = view.run_history.resource_named_by(kind, &history.name, history.wanted())
    else {
        return Vec::new();
    };

    let actual = &history.resource;
    let drift = |field: &str, wanted: &str, actual: &str| {
        Drift::new(DriftSubject::Identity, field, wanted, actual)
    };
    let mut drifts = Vec::new();
    let will_be_renamed = || truth.settings().text(kind.identifier_member()) == named.name;
    if named.name != actual.name && !will_be_renamed() {
        drifts.push(drift(kind.identifier_path(), &named.name, &actual.name));
    }
    if named.region != actual.region
        && let Some(field) = kind.field("region")
    {
        drifts.push(drift(&field.path, &named.region, &actual.region));
    }
    drifts
}

fn tag_drift(view: &ObjectView, truth: Truth) -> Option<Drift> {
    let kind = view.history.kind;
    let mut wanted_tags = kind.tags(view.history.wanted());
    if let Some(field) = kind.field("tags")
        && !kind.initial_spec(view.history.wanted())["tags"].is_null()
        && view.holds_initial_value(field)
    {
        wanted_tags = kind.tags_at_creation(view.history.wanted());
    }

    let mut wrong = WrongEntries::default();
    let present = truth.tags().keys().map(String::as_str);
    for key in keys_that_count(&wanted_tags, present, &view.history.tags_ever_set) {
        let wanted = wanted_tags.get(key).map(String::as_str);
        let actual = truth.tags().get(key).map(String::as_str);
        let is_right = actual == wanted || (wanted.is_none() && is_automatic_tag(key));
        if !is_right {
            wrong.add(key, wanted, actual);
        }
    }
    wrong.into_drift(DriftSubject::Tags, kind, "Tags")
}

fn parameter_drift(view: &ObjectView, truth: Truth) -> Option<Drift> {
    let kind = view.history.kind;
    if !kind.has_parameters() {
        return None;
    }
    let wanted_parameters = kind.parameters(view.history.wanted());

    let mut wrong = WrongEntries::default();
    let ever_set = &view.history.parameters_ever_set;
    for name in keys_that_count(&wanted_parameters, truth.overridden(), ever_set) {
        let wanted = wanted_parameters.get(name).map(String::as_str);
        let actual = truth.parameter(name);
        let is_right = match wanted {
            Some(wanted) => actual.is_some_and(|actual| is_equal_parameter(wanted, actual)),
            None => !truth.overrides(name),
        };
        if !is_right {
            wrong.add(name, wanted, actual);
        }
    }
    wrong.into_drift(DriftSubject::Parameters, kind, "Parameters")
}

/// Those that are wanted, and those that the user has removed and RDS still has.
fn keys_that_count<'a>(
    wanted: &'a BTreeMap<String, String>,
    present: impl Iterator<Item = &'a str>,
    ever_set: &BTreeSet<String>,
) -> BTreeSet<&'a str> {
    present.filter(|key| ever_set.contains(*key)).chain(wanted.keys().map(String::as_str)).collect()
}

/// The tags or parameters that are not as wanted. Null stands for an absent one.
#[derive(Default)]
struct WrongEntries {
    wanted: Fields,
    actual: Fields,
}

impl WrongEntries {
    fn add(&mut self, key: &str, wanted: Option<&str>, actual: Option<&str>) {
        self.wanted.insert(key.to_owned(), wanted.into());
        self.actual.insert(key.to_owned(), actual.into());
    }

    fn into_drift(self, subject: DriftSubject, kind: &Kind, member: &str) -> Option<Drift> {
        if self.wanted.is_empty() {
            return None;
        }
        Some(Drift::new(subject, kind.path_for_member(member), self.wanted, self.actual))
    }
}
