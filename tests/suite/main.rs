//! rds-sim through its public API.

mod alarms;
mod checks;
mod docs;
mod emergence;
mod expectations;
mod explore;
mod faults;
mod faulty;
mod flapping;
mod found;
mod input;
mod layers;
mod leftover_status;
mod profiles;
mod reference;
mod snapshots;
mod untested;

use rds_sim::{Check, Outcome, Runner, Scenario, Subject};
use serde_json::Value;

fn example(name: &str) -> String {
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/../scenarios/reports");
    std::fs::read_to_string(format!("{root}/{name}.yaml")).unwrap()
}

/// Replaces a piece that must be there.
#[track_caller]
fn edited(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "no `{old}` in the scenario");
    text.replacen(old, new, 1)
}

fn built_in(name: &str) -> Subject {
    Subject::built_in(name).unwrap()
}

#[track_caller]
fn run(text: &str, subject: &Subject) -> Outcome {
    let scenario = Scenario::parse("test.yaml", text).unwrap();
    Runner::new().seeds(0..=3).run(&scenario, subject).unwrap()
}

fn trace(text: &str, subject: &Subject, seed: u64) -> Vec<Value> {
    let (scenario, mut lines) = (Scenario::parse("test.yaml", text).unwrap(), Vec::new());
    Runner::new().seeds(seed..=seed).trace(&mut lines).run(&scenario, subject).unwrap();
    String::from_utf8(lines).unwrap().lines().map(|line| line.parse().unwrap()).collect()
}

/// The fields that a check names, if it fails in the same way in every run.
fn fields_at_fault(outcome: &Outcome, check: Check) -> Option<Vec<&str>> {
    let found = outcome
        .violations
        .iter()
        .find(|violation| violation.first.check == check && violation.runs == outcome.runs);
    found.map(|violation| violation.first.fields.iter().map(String::as_str).collect())
}
