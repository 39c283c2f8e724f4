//! A change lands when the user wants it to: now, or in the maintenance window.

use fake_rds::Truth;

use super::replay;
use crate::base::json::{self, Json};
use crate::checks::effect::Effect;
use crate::checks::view::ObjectView;
use crate::checks::{Check, Violation};

pub fn check(view: &ObjectView, effect: &Effect, after: Truth) -> Option<Violation> {
    let kind = view.history.kind;
    if !kind.is_database() {
        return None;
    }
    let is_immediate = is_immediate(effect);
    // What a Create call cannot take has to follow it, and nobody uses the database yet.
    let history = view.history;
    if is_immediate
        && history.created_resource
        && !history.has_been_ready
        && history.versions.len() == 1
    {
        return None;
    }
    let versions = view.history.recent_versions();
    if versions.iter().any(|version| kind.conventions.applies_immediately(version) == is_immediate)
    {
        return None;
    }

    let fields = mistimed_fields(view, effect, after);
    if fields.is_empty() {
        return None;
    }
    let message = if is_immediate {
        "the change was to wait for the maintenance window, but the controller applied it at once"
    } else {
        "the change was to be applied at once, but the controller left it for the maintenance window"
    };
    Some(view.violation(Check::ChangesAreAskedFor, message).naming(fields))
}

fn is_immediate(effect: &Effect) -> bool {
    effect.call.request.input().at("ApplyImmediately") == true
}

/// Many settings change at once whatever the call says. So this replays the call with the user's
/// choice, and names the settings that then come out otherwise.
fn mistimed_fields(view: &ObjectView, effect: &Effect, after: Truth) -> Vec<String> {
    let is_immediate = is_immediate(effect);
    let mut input = json::fields(effect.call.request.input());
    input.insert("ApplyImmediately".to_owned(), (!is_immediate).into());
    let Some(replayed) = replay(view, effect, input) else { return Vec::new() };

    let committed_as_chosen = replayed.truth().committed_settings();
    let committed = after.committed_settings();
    let planned_before = effect.before.settings();
    let planned = after.settings();

    let kind = view.history.kind;
    let mut fields = Vec::new();
    for mapping in kind.mappings() {
        // A call that leaves the queue alone is not to blame for what was in it already.
        let is_its_doing =
            is_immediate || mapping.value(&planned_before) != mapping.value(&planned);
        if is_its_doing && mapping.value(&committed_as_chosen) != mapping.value(&committed) {
            let field = kind.field_for_member(mapping.name);
            fields.push(field.map_or(mapping.name, |field| &field.path).to_owned());
        }
    }
    fields
}
