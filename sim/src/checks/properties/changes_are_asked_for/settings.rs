//! A setting changes only to a value that the user gave it.

use fake_rds::Truth;
use serde_json::{Value, json};

use super::{replay, unasked_change};
use crate::base::json::{self, Fields, Json};
use crate::checks::Violation;
use crate::checks::effect::Effect;
use crate::checks::equality::{is_equal, is_longer_version};
use crate::checks::view::ObjectView;
use crate::event::Difference;
use crate::kinds::Kind;
use crate::kinds::{FieldMapping, ValueKind, requests};

/// Members of a description that follow from a setting, or from a disruption that is judged itself.
const DERIVED_MEMBERS: [&str; 11] = [
    "AutomaticRestartTime",
    "Capacity",
    "CertificateDetails",
    "DBClusterMembers",
    "EnhancedMonitoringResourceArn",
    "GlobalWriteForwardingStatus",
    "PendingModifiedValues",
    "SecondaryAvailabilityZone",
    "SupportedNetworkTypes",
    "UpdatedDate",
    "VpcId",
];

pub fn check(view: &ObjectView, effect: &Effect, after: Truth) -> Option<Violation> {
    let old = effect.before.settings();
    let new = after.settings();
    if old == new {
        return None;
    }

    let mut differences = Vec::new();
    for mapping in unasked_settings(view, effect, &old, &new) {
        let field = view.history.kind.field_for_member(mapping.name);
        let path = field.map_or(mapping.name, |field| &field.path);
        let wanted =
            asked_values(view, mapping).pop().unwrap_or_else(|| mapping.value(&old).into_owned());
        differences.push(Difference::new(path, wanted, mapping.value(&new).into_owned()));
    }
    differences.extend(unmapped_changes(view.history.kind, &old, &new));

    if differences.is_empty() {
        return None;
    }
    Some(unasked_change(view, effect).showing(differences))
}

/// The settings that the call changed to a value that nothing explains.
fn unasked_settings(
    view: &ObjectView,
    effect: &Effect,
    old: &Fields,
    new: &Fields,
) -> Vec<&'static FieldMapping> {
    let mut has_asked_change = false;
    let mut unasked = Vec::new();
    for mapping in view.history.kind.mappings() {
        let is_picked_key = mapping.value(old).is_null() && is_users_key(view, mapping);
        if mapping.value(old) == mapping.value(new) || !(is_sent(effect, mapping) || is_picked_key)
        {
            continue;
        }
        if is_asked_for(view, mapping, old, new) {
            has_asked_change = true;
        } else {
            unasked.push(mapping);
        }
    }

    // RDS demands some settings as companions of the ones that the user did ask for.
    if has_asked_change && !unasked.is_empty() && is_refused_without(view, effect, &unasked) {
        unasked.retain(|mapping| !is_refused_without(view, effect, &[mapping]));
    }
    unasked
}

/// No field stands for these members, so the user cannot have asked for their change.
fn unmapped_changes(kind: &Kind, old: &Fields, new: &Fields) -> Vec<Difference> {
    let mut differences = Vec::new();
    for (member, before, after) in json::unequal_members(old, new) {
        let is_mapped = kind.mappings().any(|mapping| mapping.member() == member);
        if !is_mapped && !DERIVED_MEMBERS.contains(&member.as_str()) {
            differences.push(Difference::new(member, before.cloned(), after.cloned()));
        }
    }
    differences
}

fn member_in_modify(mapping: &FieldMapping) -> &'static str {
    mapping.modify.unwrap_or(mapping.name)
}

/// A setting that a Modify does not name has only followed another, as IOPS follow the storage type.
fn is_sent(effect: &Effect, mapping: &FieldMapping) -> bool {
    let request = &effect.call.request;
    request.action() != requests::action("Modify", effect.resource.resource_type)
        || request.input().get(member_in_modify(mapping)).is_some()
        || mapping.value_kind == ValueKind::Options
}

/// RDS picks a key where the call names none, and never changes it. So one that the user has named
/// must be sent.
fn is_users_key(view: &ObjectView, mapping: &FieldMapping) -> bool {
    let kind = view.history.kind;
    let mut versions = view.history.recent_versions().iter();
    mapping.value_kind == ValueKind::Key
        && kind
            .field_for_member(mapping.name)
            .is_some_and(|field| versions.all(|version| kind.is_given(version, field.name)))
}

fn is_refused_without(view: &ObjectView, effect: &Effect, mappings: &[&FieldMapping]) -> bool {
    let mut input = json::fields(effect.call.request.input());
    for mapping in mappings.iter().filter(|mapping| !mapping.is_fixed()) {
        input.remove(member_in_modify(mapping));
    }
    replay(view, effect, input).is_none()
}

fn is_asked_for(view: &ObjectView, mapping: &FieldMapping, old: &Fields, new: &Fields) -> bool {
    let value = mapping.value(new);
    let asks_for_it = |asked: &Value| match mapping.value_kind {
        // RDS may move these on by itself, but a controller may not.
        ValueKind::Storage => json::same(asked, &value),
        ValueKind::Version => match (asked.as_str(), value.as_str()) {
            (Some(asked), Some(version)) => version == asked || is_longer_version(asked, version),
            _ => false,
        },
        ValueKind::Steps => {
            let has = |list: &Value, item| json::items(list).contains(item);
            let before = mapping.value(old);
            json::items(&value).iter().all(|item| has(&before, item) || has(asked, item))
                && json::items(&before).iter().all(|item| has(&value, item) || !has(asked, item))
        }
        // A call may make only a part of the change, and leave an option that is to go later.
        ValueKind::Options => {
            let before = mapping.value(old);
            let is_asked = |option: &Value| {
                let is_it = |one| is_equal(view, mapping, &json!([one]), &json!([option]), new);
                json::items(asked).iter().any(is_it)
            };
            let is_named = |options: &Value, option: &Value| {
                json::items(options).iter().any(|other| other["OptionName"] == option["OptionName"])
            };
            let stays_if_asked =
                |option| is_named(&value, option) || !is_named(&mapping.to_rds(asked), option);
            json::items(&value)
                .iter()
                .all(|option| json::items(&before).contains(option) || is_asked(option))
                && json::items(&before).iter().all(stays_if_asked)
        }
        _ => is_equal(view, mapping, asked, &value, new),
    };
    let had_it = |adopted: Truth| mapping.value(&adopted.settings()) == value;
    asked_values(view, mapping).iter().any(asks_for_it) || view.adopted_states().any(had_it)
}

/// A copy may get the values for its creation in a later call. Nothing may put them back after that.
fn is_still_initial(view: &ObjectView) -> bool {
    let is_changed = view
        .resource_history()
        .is_some_and(|resource| resource.outside.replaced_states().next().is_some());
    view.history.created_resource && !is_changed
}

/// What the recent versions ask for, the oldest first, whether directly or through a reference.
fn asked_values(view: &ObjectView, mapping: &FieldMapping) -> Vec<Value> {
    let kind = view.history.kind;
    let mut values = Vec::new();
    for version in view.history.recent_versions() {
        if let Some(field) = kind.field_for_member(mapping.name) {
            let value = match kind.spec(version).at(field.name) {
                Value::Null if is_still_initial(view) => kind.given(version, field.name),
                value => value,
            };
            if !value.is_null() && *value != "" {
                values.push(value.clone());
            } else if mapping.value_kind == ValueKind::Options {
                // Like tags, options are a whole.
                values.push(Value::Array(Vec::new()));
            }
        }
        for link in kind.links(version) {
            if link.reference.mapping.is_some_and(|filled| filled.name == mapping.name) {
                values.extend(view.run_history.possible_values(
                    kind,
                    &link,
                    view.object().as_ref(),
                ));
            }
        }
    }
    values
}
