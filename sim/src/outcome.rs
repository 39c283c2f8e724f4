//! The runs of one scenario on one controller, held against what the scenario expects.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use crate::checks::{Check, Excused, Violation};
use crate::engine::Run;
use crate::kube::ObjectRef;
use crate::reconciler::Mode;
use crate::scenario::{Expectation, Occurs, Scenario};
use crate::target::Target;
use crate::timeline::Timeline;

/// What came of one scenario on one controller. It displays as the text report, and serializes as
/// an entry of the JSON result.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The scenario's name.
    pub scenario: String,
    /// The scenario's file.
    #[serde(skip)]
    pub file: PathBuf,
    /// The controller's name.
    pub controller: String,
    /// Where the verdict came from.
    pub mode: Mode,
    /// Every run ended as the scenario expects.
    pub ok: bool,
    /// Why it did not run, if it did not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skipped: Option<String>,
    /// How many seeds ran.
    pub runs: u64,
    /// How many of them had a violation.
    pub violating_runs: u64,
    /// Covers the traces of all the runs.
    pub digest: String,
    /// Passes, over all the runs.
    pub reconciles: u64,
    /// The controller's calls to RDS, over all the runs.
    pub rds_calls: u64,
    /// Injected faults, over all the runs.
    pub faults_fired: u64,
    /// Virtual time, over all the runs.
    pub virtual_seconds: u64,
    /// Each distinct violation, as its first seed showed it.
    pub violations: Vec<Counted<Violation>>,
    /// Each object that was let off, and why.
    pub excused: Vec<Counted<Excused>>,
    /// What a reader should know about how it ran.
    pub notes: Vec<String>,
    /// The arguments that run it again, without a seed.
    #[serde(skip)]
    pub(crate) replay: Vec<String>,
    /// How the runs departed from `expect`. Empty when `ok`.
    pub surprises: Vec<Counted<Surprise>>,
    #[serde(skip)]
    pub(crate) shown: Option<ShownRun>,
}

/// The run on the timeline page: the first with a surprise, else with a violation, else the first.
#[derive(Debug)]
pub(crate) struct ShownRun {
    interest: (bool, bool),
    pub seed: u64,
    pub violations: Vec<Violation>,
    pub timeline: Timeline,
}

/// Something that happened in one run or more.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Counted<T> {
    /// As it was the first time.
    #[serde(flatten)]
    pub first: T,
    /// The lowest seed on which it happened.
    pub first_seed: u64,
    /// On how many seeds it happened.
    pub runs: u64,
}

/// One way in which a run was not as expected.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Surprise {
    /// For people.
    pub message: String,
}

struct Counter<K, T>(BTreeMap<K, (u64, Counted<T>)>);

impl<K: Ord, T> Counter<K, T> {
    fn add(&mut self, key: K, first: T, seed: u64) {
        let (last_seed, counted) =
            self.0.entry(key).or_insert((seed, Counted { first, first_seed: seed, runs: 1 }));
        counted.runs += u64::from(std::mem::replace(last_seed, seed) != seed);
    }

    fn into_list(self) -> Vec<Counted<T>> {
        self.0.into_values().map(|(_, counted)| counted).collect()
    }
}

pub(crate) struct Tally<'a> {
    outcome: Outcome,
    /// Each entry for this controller, and whether some run has met it.
    expectations: Vec<(&'a Expectation, bool)>,
    violations: Counter<(usize, Check, Option<ObjectRef>, Vec<String>), Violation>,
    excused: Counter<(usize, ObjectRef), Excused>,
    surprises: Counter<String, Surprise>,
    first_seed: Option<u64>,
}

impl Outcome {
    /// Before any run.
    pub(crate) fn new(scenario: &str, file: &Path, target: &Target) -> Self {
        let command = vec!["run".to_owned(), file.to_string_lossy().into_owned()];
        Self {
            scenario: scenario.to_owned(),
            file: file.to_owned(),
            controller: target.name().to_owned(),
            mode: target.mode(),
            ok: true,
            skipped: None,
            runs: 0,
            violating_runs: 0,
            digest: String::new(),
            reconciles: 0,
            rds_calls: 0,
            faults_fired: 0,
            virtual_seconds: 0,
            violations: Vec::new(),
            excused: Vec::new(),
            notes: Vec::new(),
            replay: [command, target.options()].concat(),
            surprises: Vec::new(),
            shown: None,
        }
    }

    /// Adds a run to the totals.
    pub(crate) fn count(&mut self, run: &Run) {
        let digests = [self.digest.as_bytes(), &run.digest.to_le_bytes()].concat();
        self.digest = format!("{:016x}", xxh3_64(&digests));
        self.runs += 1;
        self.violating_runs += u64::from(!run.violations.is_empty());
        self.reconciles += run.reconciles;
        self.rds_calls += run.rds_calls;
        self.faults_fired += run.faults_fired;
        self.virtual_seconds += run.virtual_time.as_secs();
        run.note.into_iter().for_each(|note| self.note(note.to_owned()));
    }

    pub(crate) fn note(&mut self, note: String) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }
}

impl<'a> Tally<'a> {
    pub fn new(scenario: &'a Scenario, outcome: Outcome) -> Self {
        let expectations =
            scenario.expectations.iter().filter(|entry| entry.is_for(&outcome.controller));
        Self {
            expectations: expectations.map(|entry| (entry, false)).collect(),
            outcome,
            violations: Counter(BTreeMap::new()),
            excused: Counter(BTreeMap::new()),
            surprises: Counter(BTreeMap::new()),
            first_seed: None,
        }
    }

    pub fn awaits_some_seed(&self) -> bool {
        self.expectations
            .iter()
            .any(|(entry, was_met)| entry.occurs == Occurs::OnSomeSeed && !was_met)
    }

    /// A run that can meet an expectation, and counts for nothing else.
    pub fn witness(&mut self, run: &Run) {
        self.departures(&run.violations);
    }

    pub fn add(&mut self, seed: u64, mut run: Run) {
        let departures = self.departures(&run.violations);
        let interest = (!departures.is_empty(), !run.violations.is_empty());
        if let Some(timeline) = run.timeline.take()
            && self.outcome.shown.as_ref().is_none_or(|shown| shown.interest < interest)
        {
            self.outcome.shown =
                Some(ShownRun { interest, seed, violations: run.violations.clone(), timeline });
        }
        for message in departures {
            self.surprises.add(message.clone(), Surprise { message }, seed);
        }
        self.first_seed.get_or_insert(seed);
        self.outcome.count(&run);
        run.violations
            .into_iter()
            .for_each(|found| self.violations.add(found.identity(), found, seed));
        run.excused
            .into_iter()
            .for_each(|it| self.excused.add((it.step, it.object.clone()), it, seed));
    }

    /// Other checks may fail beside an expected one, but not in its place.
    fn departures(&mut self, violations: &[Violation]) -> Vec<String> {
        let (mut departures, mut is_explained) = (Vec::new(), violations.is_empty());
        let mut near_misses = Vec::new();
        for (entry, was_met) in &mut self.expectations {
            let Some(check) = entry.violates else { continue };
            match (mismatch(entry, check, violations), entry.occurs) {
                (None, _) => (*was_met, is_explained) = (true, true),
                (Some(why), Occurs::OnEverySeed) => departures.push(why),
                (Some(why), Occurs::OnSomeSeed) => near_misses.push(why),
            }
        }
        let must_pass = self.expectations.iter().any(|(entry, _)| entry.violates.is_none());
        if !violations.is_empty() && (must_pass || (!is_explained && departures.is_empty())) {
            departures.push("a check failed that was not expected to".to_owned());
            departures.extend(near_misses);
        }
        departures
    }

    pub fn finish(mut self) -> Outcome {
        let unmet = self
            .expectations
            .iter()
            .filter(|(entry, was_met)| entry.occurs == Occurs::OnSomeSeed && !was_met);
        for check in unmet.filter_map(|(entry, _)| entry.violates) {
            let message =
                format!("{check} was expected to fail on some seed, and did not as described");
            let first_seed = self.first_seed.unwrap_or_default();
            let counted = Counted {
                first: Surprise { message: message.clone() },
                first_seed,
                runs: self.outcome.runs,
            };
            self.surprises.0.insert(message, (first_seed, counted));
        }
        Outcome {
            ok: self.surprises.0.is_empty(),
            violations: self.violations.into_list(),
            excused: self.excused.into_list(),
            surprises: self.surprises.into_list(),
            ..self.outcome
        }
    }
}

/// Why a run's violations are not what the entry describes.
fn mismatch(entry: &Expectation, check: Check, violations: &[Violation]) -> Option<String> {
    let mut found: Vec<_> = violations.iter().filter(|found| found.check == check).collect();
    let Some(step) = found.first().map(|first| first.step) else {
        return Some(format!("{check} was expected to fail, and did not"));
    };
    if let Some(expected) = entry.step {
        found.retain(|found| found.step == expected);
        if found.is_empty() {
            return Some(format!("{check} was expected to fail at step {expected}, not {step}"));
        }
    }
    let fields = found.iter().flat_map(|found| found.fields.clone()).collect();
    let objects = found.iter().filter_map(|found| found.object.clone()).collect();
    let unlike =
        unlike(entry.fields.as_ref(), &fields).or_else(|| unlike(entry.objects.as_ref(), &objects));
    unlike.map(|how| format!("{check} failed, but {how}"))
}

fn unlike<T: Ord + ToString>(
    expected: Option<&BTreeSet<T>>,
    found: &BTreeSet<T>,
) -> Option<String> {
    let expected = expected.filter(|expected| *expected != found)?;
    let list = |lead: &str, these: &BTreeSet<T>, others| {
        let names: Vec<_> = these.difference(others).map(T::to_string).collect();
        (!names.is_empty()).then(|| format!("{lead} {}", names.join(", ")))
    };
    let parts = [list("not on", expected, found), list("also on", found, expected)];
    Some(parts.into_iter().flatten().collect::<Vec<_>>().join(", and "))
}
