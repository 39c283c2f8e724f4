//! Adds up the runs and the findings of a search.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use super::baseline;
use super::budget::Stopwatch;
use super::cause::{Cause, Diagnosis};
use super::coverage::Coverage;
use super::finding::{Exploration, Finding, Sighting};
use super::search::{Search, Trial};
use super::symptom::Symptom;
use crate::base::error::Error;
use crate::base::interrupt;
use crate::base::text::count;
use crate::run::RunResult;
use crate::run::baseline::{Gate, Record};
use crate::run::outcome::{Counted, Counter, Outcome, Surprise};

/// The first run that failed for some cause. One run can be the first for several.
pub struct FirstFailure {
    pub number: u64,
    pub cause: Cause,
    /// How that run showed it.
    pub symptom: Symptom,
    pub run: Arc<RunResult>,
}

/// The runs that failed for one cause.
#[derive(Default)]
struct CauseTally {
    runs: u64,
    last_number: Option<u64>,
    symptoms: BTreeMap<Symptom, Sighting>,
}

pub struct SearchTally<'a> {
    outcome: Outcome,
    coverage: Coverage,
    causes: BTreeMap<Cause, CauseTally>,
    /// In the order in which they were met.
    findings: Vec<(Cause, Finding)>,

    /// Only a search with a budget has one, so that the results of the others repeat.
    stopwatch: Option<Stopwatch>,
    next_number: u64,
    runs_with_excuses: u64,
    runs_with_untested_objects: u64,
    runs_cut_short: u64,

    /// Set if the search is held to a baseline. `record` and `surprises` are used only then.
    gate: Option<Gate<'a>>,
    record: Record,
    surprises: Counter<String, Surprise>,
}

impl<'a> SearchTally<'a> {
    pub fn new(search: &Search, gate: Option<Gate<'a>>, stopwatch: Option<Stopwatch>) -> Self {
        Self {
            outcome: Outcome::new("explore", Path::new(""), search.target),
            coverage: Coverage::default(),
            causes: BTreeMap::new(),
            findings: Vec::new(),
            stopwatch,
            next_number: 0,
            runs_with_excuses: 0,
            runs_with_untested_objects: 0,
            runs_cut_short: 0,
            gate,
            record: Record { chaos: search.has_chaos, ..Record::partial(vec![baseline::origin()]) },
            surprises: Counter::new(),
        }
    }

    pub fn run_count(&self) -> u64 {
        self.outcome.runs
    }

    pub fn cause_count(&self) -> usize {
        self.causes.len()
    }

    /// 0 before any run.
    pub fn next_number(&self) -> u64 {
        self.next_number
    }

    pub fn note_where_it_ended(&mut self, start: u64) {
        let next = self.next_number.max(start);
        self.outcome.note(format!("to carry on, add --after {next}"));
    }

    /// Returns a failure for each of the run's causes that no earlier run had.
    pub fn add_trial(&mut self, trial: Trial) -> Vec<FirstFailure> {
        let Trial { number, seed, run, was_cut_short, coverage, diagnoses } = trial;
        self.next_number = number + 1;
        self.outcome.count(&run);
        self.coverage.add(coverage);
        self.runs_with_excuses += u64::from(!run.excused.is_empty());
        self.runs_with_untested_objects += u64::from(!run.untested.is_empty());
        self.runs_cut_short += u64::from(was_cut_short);

        if let Some(gate) = self.gate {
            for message in gate.judge(baseline::failures(&run.violations), seed, &mut self.record) {
                self.surprises.add(message.clone(), Surprise { message }, seed);
            }
        }

        let run = Arc::new(run);
        let mut failures = Vec::new();
        for Diagnosis { cause, symptom } in diagnoses {
            let tally = self.causes.entry(cause.clone()).or_default();
            let sighting = tally.symptoms.entry(symptom.clone()).or_insert_with(|| Sighting {
                symptom: symptom.to_string(),
                first_run: number + 1,
                seconds: self.stopwatch.as_ref().map(Stopwatch::seconds),
                runs: 0,
            });
            sighting.runs += 1;

            let last_number = tally.last_number.replace(number);
            tally.runs += u64::from(last_number != Some(number));
            if last_number.is_none() {
                failures.push(FirstFailure { number, cause, symptom, run: Arc::clone(&run) });
            }
        }
        failures
    }

    pub fn add_finding(&mut self, cause: Cause, finding: Finding) {
        self.findings.push((cause, finding));
    }

    /// Says that all these seeds ran here, so that a baseline can tell which failures have gone.
    pub fn set_complete(&mut self, seeds: RangeInclusive<u64>) {
        self.record.seeds = Some(seeds);
    }

    pub fn finish(mut self, search: &Search) -> Result<Exploration, Error> {
        if self.runs_cut_short > 0 && self.runs_cut_short == self.outcome.runs {
            return Err(Error::input("no run gave a verdict: in each, a step could not be taken"));
        }
        self.add_notes();

        let mut outcome = self.outcome;
        let mut findings = Vec::new();
        for (cause, finding) in self.findings {
            let CauseTally { runs, symptoms, .. } = self.causes.remove(&cause).unwrap_or_default();
            let mut symptoms: Vec<_> = symptoms.into_values().collect();
            symptoms.sort_by_key(|sighting| sighting.first_run);
            outcome.violations.push(Counted::new(finding.violation.clone(), finding.seed, runs));
            findings.push(Finding { runs, symptoms, ..finding });
        }

        if self.gate.is_some() {
            outcome.record = Some(self.record);
            outcome.surprises = self.surprises.into_list();
            outcome.ok = outcome.surprises.is_empty();
        } else {
            outcome.ok = findings.is_empty();
        }
        if outcome.runs == 0 {
            outcome.skipped = Some("none of its runs was made here".to_owned());
        }
        let unreached = self.coverage.unreached(&search.repertoire.kinds);
        Ok(Exploration { outcome, findings, unreached, is_sweep: search.sweep.is_some() })
    }

    fn add_notes(&mut self) {
        self.note_runs(self.runs_with_excuses, "some object was excused for a while");
        self.note_runs(
            self.runs_with_untested_objects,
            "some object was still wholly excused when it was deleted or the run ended",
        );
        self.note_runs(self.runs_cut_short, "a step could not be taken, so there is no verdict");
        if interrupt::is_requested() {
            self.outcome.note("the search was interrupted".to_owned());
        }
    }

    fn note_runs(&mut self, runs: u64, remark: &str) {
        if runs > 0 {
            self.outcome.note(format!("in {}, {remark}", count(runs, "run")));
        }
    }
}
