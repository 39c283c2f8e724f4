//! Steers the search of a binary towards what it has not yet tried.
//!
//! A binary's run costs as much as a hundred of a model's. So each run has several candidates, which
//! `reference` plays first, and the binary gets the one that comes to the most that is new. The
//! choice does not depend on the binary, so shards and later searches make the same one.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;

use crate::event::fault::FaultKind;
use crate::run::RunResult;
use crate::scenario::{Scenario, Step};

const CANDIDATES: u64 = 8;
/// After so many runs little is new, and the guide starts afresh. That also bounds how many choices
/// a search that carries on has to make again.
const RUNS_IN_A_ROUND: u64 = 500;

/// Something that a run comes to.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Feature {
    Field {
        kind: &'static str,
        name: &'static str,
        is_edit: bool,
    },
    Status(String),
    Refusal {
        action: &'static str,
        code: String,
    },
    /// One object's write, and its next.
    Order(&'static str, &'static str),
    Fault {
        kind: FaultKind,
        after: Option<&'static str>,
    },
}

pub fn features(scenario: &Scenario, run: RunResult) -> BTreeSet<Feature> {
    let mut features: BTreeSet<_> = run.statuses.into_iter().map(Feature::Status).collect();
    for (_, step) in &scenario.steps[..run.last_step] {
        let is_edit = matches!(step, Step::Patch { .. });
        for (object, body) in step.writes() {
            let Some(kind) = scenario.kinds.of(&object) else { continue };
            let names = kind.set_fields(body).map(|(field, _)| field.name);
            features.extend(names.map(|name| Feature::Field { kind: kind.name, name, is_edit }));
        }
    }

    let mut last_actions = BTreeMap::new();
    for write in run.conduct.writes {
        let action = write.action;
        let previous = last_actions.insert(write.caller, action);
        features.extend(previous.map(|previous| Feature::Order(previous, action)));
        features.extend(write.error.map(|error| Feature::Refusal { action, code: error.code }));
    }
    let faults = run.conduct.faults.into_iter();
    features.extend(faults.map(|(kind, after)| Feature::Fault { kind, after }));
    features
}

#[derive(Default)]
pub struct Guide {
    rounds: Mutex<BTreeMap<u64, Round>>,
}

#[derive(Default)]
struct Round {
    /// The candidate for each of its runs so far.
    chosen: Vec<u64>,
    seen: BTreeSet<Feature>,
}

impl Guide {
    /// The candidate for this run. `preview` plays one, on the seed of the run that it is for.
    pub fn choose(&self, run: u64, mut preview: impl FnMut(u64, u64) -> BTreeSet<Feature>) -> u64 {
        let position = (run % RUNS_IN_A_ROUND) as usize;
        let first_run = run - position as u64;
        let mut rounds = self.rounds.lock().expect("no preview panics");
        let Round { chosen, seen } = rounds.entry(first_run).or_default();

        while chosen.len() <= position {
            let run = first_run + chosen.len() as u64;
            let candidates =
                (0..CANDIDATES).map(|index| run.wrapping_mul(CANDIDATES).wrapping_add(index));
            let (candidate, features) = candidates
                .map(|candidate| (candidate, preview(run, candidate)))
                .max_by_key(|(_, features)| features.difference(seen).count())
                .expect("there are candidates");
            chosen.push(candidate);
            seen.extend(features);
        }
        if chosen.len() as u64 == RUNS_IN_A_ROUND {
            seen.clear();
        }
        chosen[position]
    }
}
