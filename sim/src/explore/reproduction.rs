//! The scenario that is kept for a finding. It pins its seed and expects the failure, so that
//! `rds-sim run` passes it for as long as the controller has the bug.

use serde_json::json;

use super::budget::Deadline;
use super::cause::Cause;
use super::play;
use super::search::Search;
use super::shrink::{Shrunk, shrink};
use super::symptom::symptoms;
use super::tally::FirstFailure;
use crate::base::json;
use crate::checks::Violation;
use crate::kube::ObjectRef;
use crate::models::Subject;
use crate::run::RunResult;
use crate::run::expectations::entries_for;
use crate::run::target::{Target, Worker};
use crate::scenario::script::Script;
use crate::world::Transport;

pub struct Reproduction {
    pub script: Script,
    pub name: String,
    pub seed: u64,
    /// What it shows.
    pub violation: Violation,
}

impl Reproduction {
    /// Shrinks the failure's scenario, and completes it.
    pub fn of(
        search: &Search,
        worker: &mut Worker,
        failure: &FirstFailure,
        deadline: Deadline,
    ) -> Self {
        if deadline.has_passed() {
            return Self::unshrunk(search, failure);
        }
        let seed = search.seed_of(failure.number);
        let controller = search.target.name();

        let Shrunk { mut script, mut reference_passes } = shrink(search, worker, failure, deadline);
        let run = drop_unplayed_steps(worker, &mut script, seed);
        // An interrupt, or a binary's own randomness, can hide the failure in the small scenario.
        let Some(mut reproduction) = Self::new(script, seed, &run, failure, controller) else {
            return Self::unshrunk(search, failure);
        };

        let script = &mut reproduction.script;
        let mut untested = run.untested;
        if reference_passes {
            let reference = Target::Model(Subject::reference());
            match play::run(&mut reference.worker(Transport::Direct), script, seed) {
                Ok(run) => untested.extend(run.untested),
                Err(_) => reference_passes = false,
            }
        }
        list_as_excused(script, |object| untested.contains(object));

        if reference_passes
            && controller != "reference"
            && let Some(expected) = script.keys["expect"].as_array_mut()
        {
            expected.push(json!({"controller": "reference"}));
        }
        reproduction
    }

    /// The failure as its first run had it. This plays nothing.
    pub fn unshrunk(search: &Search, failure: &FirstFailure) -> Self {
        let FirstFailure { number, run, .. } = failure;
        let (script, seed) = (search.script(*number), search.seed_of(*number));
        let mut reproduction = Self::new(script, seed, run, failure, search.target.name())
            .expect("the first run gave the cause");

        // Which objects end excused depends on where the script now ends, so all that were are listed.
        list_as_excused(&mut reproduction.script, |object| {
            run.untested.contains(object) || run.excused.iter().any(|one| one.object == *object)
        });
        reproduction
    }

    /// Gives the script its name, seed and expectations. `None` if its run does not show the cause.
    fn new(
        mut script: Script,
        seed: u64,
        run: &RunResult,
        failure: &FirstFailure,
        controller: &str,
    ) -> Option<Self> {
        let FirstFailure { cause, symptom, .. } = failure;
        let violation = *symptoms(&run.violations).get(symptom)?;
        let name = scenario_name(controller, cause);

        script.steps.truncate(run.last_step);
        script.keys.extend(json::fields(&json!({
            "name": name,
            "seed": seed,
            "expect": entries_for(controller, violation, &run.violations),
            "description": format!("{cause}: {}.", violation.message.trim_end_matches('.')),
        })));
        Some(Self { script, name, seed, violation: violation.clone() })
    }
}

/// Cuts the script off where its run stops, and returns a run of what is left. Some checks apply only
/// at a scenario's end, so `expect` must come from a run of the steps that are kept.
fn drop_unplayed_steps(worker: &mut Worker, script: &mut Script, seed: u64) -> RunResult {
    let run = play::run(worker, script, seed).unwrap_or_default();
    if run.last_step == 0 || run.last_step >= script.steps.len() {
        return run;
    }
    script.steps.truncate(run.last_step);
    play::run(worker, script, seed).unwrap_or_default()
}

/// The controller and the cause, in words that suit a file's name.
fn scenario_name(controller: &str, cause: &Cause) -> String {
    let without_folders = controller.rsplit('/').next().unwrap_or(controller);
    let title = format!("{without_folders} {cause}");
    let words: Vec<_> = title
        .split(|c: char| !c.is_ascii_alphanumeric() && c != '.')
        .filter(|word| !word.is_empty())
        .collect();
    words.join("-").to_lowercase()
}

/// Puts these of the script's objects under its key `excused`.
pub fn list_as_excused(script: &mut Script, is_excused: impl Fn(&ObjectRef) -> bool) {
    let Ok(scenario) = script.read("explore") else { return };

    let mut names = Vec::new();
    for (object, _) in &scenario.managed {
        if is_excused(object) {
            names.push(scenario.name_of(object));
        }
    }
    if !names.is_empty() {
        script.keys.insert("excused".to_owned(), names.into());
    }
}
