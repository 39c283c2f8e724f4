//! What a search has found, and its report.

use std::fmt::{self, Display, Formatter};
use std::path::PathBuf;

use serde::Serialize;

use super::coverage::Unreached;
use super::reproduction::Reproduction;
use super::tally::FirstFailure;
use crate::base::text::count;
use crate::checks::Violation;
use crate::report::{command, write_details, write_indented};
use crate::run::outcome::{Counted, Outcome};

/// What came of a search. It displays as the text report, and serializes as an entry of the JSON
/// result.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Exploration {
    /// The totals. Its violations are those of the findings, and it is `ok` if there is none.
    #[serde(flatten)]
    pub outcome: Outcome,
    /// One for each cause, in the order in which they were met.
    pub findings: Vec<Finding>,
    /// What no run came to.
    pub unreached: Unreached,
    /// One scenario is not meant to reach much, so its report leaves that out.
    #[serde(skip)]
    pub(super) is_sweep: bool,
}

impl Exploration {
    fn write_headline(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { outcome, findings, .. } = self;
        let label = if outcome.ok { "ok" } else { "FAIL" };
        write!(f, "{label:6}{}: ", outcome.title())?;

        let runs = count(outcome.runs, "run");
        if findings.is_empty() && outcome.ok {
            writeln!(f, "nothing found in {runs}, with {} faults", outcome.faults_fired)
        } else {
            let causes = count(findings.len() as u64, "cause");
            let known = if outcome.ok { ", as the baseline records" } else { "" };
            writeln!(f, "{} of {runs} failed, for {causes}{known}", outcome.violating_runs)
        }
    }

    fn write_finding(&self, f: &mut Formatter<'_>, finding: &Finding) -> fmt::Result {
        let Finding { cause, first_run, .. } = finding;
        let runs = count(finding.runs, "run");
        let steps = count(finding.steps as u64, "step");
        writeln!(f, "      {cause} ({runs}, first in run {first_run}; {steps})")?;
        write_details(f, &finding.violation)?;
        for Sighting { symptom, first_run, .. } in finding.symptoms.iter().skip(1) {
            writeln!(f, "        also: {symptom} (first in run {first_run})")?;
        }

        if let Some(file) = &finding.file {
            // They start with `run` and the scenario's file.
            let mut arguments = self.outcome.replay.clone();
            arguments[1] = file.to_string_lossy().into_owned();
            writeln!(f, "        replay: {}", command(&arguments, &[]))?;
        }
        Ok(())
    }
}

impl Display for Exploration {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { outcome, findings, unreached, is_sweep } = self;
        if outcome.skipped.is_some() {
            return write!(f, "{outcome}");
        }

        self.write_headline(f)?;
        for Counted { first, first_seed, runs, .. } in &outcome.surprises {
            let message = &first.message;
            let runs = count(*runs, "run");
            write_indented(f, format_args!("{message} ({runs}, first on seed {first_seed})"))?;
        }
        for finding in findings {
            self.write_finding(f, finding)?;
        }
        for note in &outcome.notes {
            writeln!(f, "      note: {note}")?;
        }

        if *is_sweep {
            return Ok(());
        }
        write_unreached(f, "fields", &unreached.fields)?;
        write_unreached(f, "statuses", &unreached.statuses)?;
        write_unreached(f, "faults", &unreached.faults)
    }
}

/// A short search leaves hundreds of fields out, which would bury its findings.
const MOST_NAMED: usize = 20;

fn write_unreached(f: &mut Formatter<'_>, what: &str, names: &[String]) -> fmt::Result {
    let names = match names.split_at_checked(MOST_NAMED) {
        Some((first, rest @ [_, ..])) => {
            format!("{} and {} more; --format json lists them", first.join(", "), rest.len())
        }
        _ if names.is_empty() => "none".to_owned(),
        _ => names.join(", "),
    };
    writeln!(f, "      {what} never reached: {names}")
}

/// One cause of failure, with a small scenario that shows it.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// In a few words. It is the same in every shard.
    pub cause: String,
    /// The scenario's name.
    pub name: String,
    /// Where the scenario was saved, if it was.
    pub file: Option<PathBuf>,
    /// The scenario, as YAML.
    #[serde(skip)]
    pub scenario: String,
    /// How many steps it has.
    pub steps: usize,
    /// Its seed.
    pub seed: u64,
    /// What it shows.
    pub violation: Violation,
    /// The first run that failed so. Runs count from 1.
    pub first_run: u64,
    /// How many did.
    pub runs: u64,
    /// The ways in which it showed, in the order in which they were met.
    pub symptoms: Vec<Sighting>,
}

/// One way in which a cause showed.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Sighting {
    /// The kind, the check and the field.
    pub symptom: String,
    /// The first run that showed it. Runs count from 1.
    pub first_run: u64,
    /// How long the search had taken by then, if it had a budget.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<u64>,
    /// How many runs showed it.
    pub runs: u64,
}

impl Finding {
    /// `runs` and `symptoms` are filled in once the search has ended.
    pub(super) fn new(
        failure: &FirstFailure,
        reproduction: Reproduction,
        file: Option<PathBuf>,
    ) -> Self {
        let Reproduction { script, name, seed, violation } = reproduction;
        Self {
            cause: failure.cause.to_string(),
            name,
            file,
            scenario: script.to_yaml(),
            steps: script.steps.len(),
            seed,
            violation,
            first_run: failure.number + 1,
            runs: 0,
            symptoms: Vec::new(),
        }
    }
}
