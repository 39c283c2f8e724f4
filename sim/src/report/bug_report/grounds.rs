//! The behaviours of the fake that a failure's calls and fields touch, with their class of evidence.

use fake_rds::{Behaviour, Evidence};

use crate::checks::Violation;
use crate::kinds::{self, Field};
use crate::run::RunResult;
use crate::run::conduct::RepeatedWrite;
use crate::scenario::Scenario;

pub fn table(scenario: &Scenario, run: &RunResult, writes: &[&RepeatedWrite]) -> String {
    let faults = run.kinds_of_fault.iter();
    let mut behaviours: Vec<_> = faults.flat_map(|kind| Behaviour::of_fault(kind.name())).collect();
    for violation in &run.violations {
        let kind = violation.object.as_ref().and_then(|object| scenario.kinds.of(object));
        for path in &violation.fields {
            if let Some(field) = kind.and_then(|kind| kind.field(kinds::field_name(path))) {
                behaviours.extend(of_field(field, violation, writes));
            }
        }
    }
    for write in writes {
        match &write.error {
            None => behaviours.extend(Behaviour::of_action(write.action)),
            // The scenario's own faults cause these.
            Some(error) if error.is_transient() => {}
            Some(error) => behaviours.push(Behaviour::of_refusal(write.action, error)),
        }
    }
    if behaviours.is_empty() {
        return "Only on RDS keeping what it is sent.\n\n".to_owned();
    }

    behaviours.sort_by(|a, b| (a.evidence, &a.text).cmp(&(b.evidence, &b.text)));
    behaviours.dedup();
    let mut text = "| The fake's behaviour | Evidence |\n|---|---|\n".to_owned();
    text.extend(behaviours.iter().map(|it| format!("| {} | {} |\n", it.text, it.evidence)));
    if behaviours[0].evidence == Evidence::Guess {
        text += "\nIf the failure needs a behaviour that is a guess, try it on AWS before you report it.\n";
    }
    text + "\n"
}

fn of_field(field: &Field, violation: &Violation, writes: &[&RepeatedWrite]) -> Vec<Behaviour> {
    let members = field.role.members();
    let mut behaviours: Vec<_> = members.iter().copied().flat_map(Behaviour::of_value).collect();

    let difference = violation.differences.iter().find(|difference| difference.field == field.path);
    if let Some((mapping, difference)) = field.mapping().zip(difference) {
        if difference.wanted.is_null() {
            behaviours.push(Behaviour::of_default(mapping.name));
        } else if mapping.is_fixed() {
            behaviours.push(Behaviour::of_fixed_member(mapping.name));
        }
    }

    for write in writes.iter().filter(|write| may_change(write, field)) {
        let sent = members.iter().filter(|member| write.input.get(member).is_some());
        behaviours.extend(sent.filter_map(|member| Behaviour::of_change(write.action, member)));
    }
    behaviours
}

/// Controllers send many values that RDS already has, and when those would apply is of no matter.
fn may_change(write: &RepeatedWrite, field: &Field) -> bool {
    let Some(mapping) = field.mapping() else { return true };
    write.changes.iter().any(|change| {
        change.before.as_ref().zip(change.after.as_ref()).is_some_and(|(before, after)| {
            mapping.value(before.truth().current_settings())
                != mapping.value(&after.truth().settings())
        })
    })
}
