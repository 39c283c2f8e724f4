//! What a search has found, as files and as a report.

use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter};
use std::path::PathBuf;

use serde::Serialize;
use serde_json::json;

use super::cause::{Cause, symptoms};
use super::coverage::Unreached;
use crate::checks::Violation;
use crate::engine::Run;
use crate::outcome::Outcome;
use crate::report::{command, count, write_details};
use crate::scenario::script::Script;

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
}

impl Finding {
    /// Gives the script its name, seed and expectations. `None` if the run does not show the cause.
    pub(super) fn new(
        script: &mut Script,
        seed: u64,
        run: &Run,
        cause: &Cause,
        controller: &str,
    ) -> Option<Self> {
        let violation = (*symptoms(&run.violations).get(&cause.symptom)?).clone();
        let alike = || run.violations.iter().filter(|it| it.check == violation.check);
        let fields: BTreeSet<_> = alike().flat_map(|it| &it.fields).collect();
        let mut expected =
            json!({"controller": controller, "violates": violation.check, "step": violation.step});
        if !fields.is_empty() {
            expected["fields"] = json!(fields);
        }
        let title =
            format!("{} {}", controller.rsplit('/').next().unwrap_or(controller), cause.describe());
        let words = title
            .split(|c: char| !c.is_ascii_alphanumeric() && c != '.')
            .filter(|word| !word.is_empty());
        let name = words.collect::<Vec<_>>().join("-").to_lowercase();
        script.steps.truncate(run.last_step);
        script.keys = crate::json::fields(&json!({
            "name": name, "seed": seed, "expect": [expected],
            "description": format!("{}: {}.", cause.describe(), violation.message.trim_end_matches('.')),
        }));
        let (steps, scenario) = (script.steps.len(), String::new());
        Some(Self {
            cause: cause.describe(),
            name,
            file: None,
            scenario,
            steps,
            seed,
            violation,
            first_run: 0,
            runs: 0,
        })
    }
}

impl Display for Exploration {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { outcome, findings, unreached } = self;
        let (title, runs) = (outcome.title(), count(outcome.runs, "run"));
        match findings.len() as u64 {
            _ if outcome.ok => writeln!(
                f,
                "ok    {title}: nothing found in {runs}, with {} faults",
                outcome.faults_fired
            )?,
            causes => writeln!(
                f,
                "FAIL  {title}: {} of {runs} failed, for {}",
                outcome.violating_runs,
                count(causes, "cause")
            )?,
        }
        for finding in findings {
            let (runs, steps) = (count(finding.runs, "run"), count(finding.steps as u64, "step"));
            writeln!(
                f,
                "      {} ({runs}, first in run {}; {steps})",
                finding.cause, finding.first_run
            )?;
            write_details(f, &finding.violation)?;
            if let Some(file) = &finding.file {
                let mut arguments = outcome.replay.clone();
                arguments[1] = file.to_string_lossy().into_owned();
                writeln!(f, "        replay: {}", command(&arguments, &[]))?;
            }
        }
        for note in &outcome.notes {
            writeln!(f, "      note: {note}")?;
        }
        for (what, names) in [
            ("fields", &unreached.fields),
            ("statuses", &unreached.statuses),
            ("faults", &unreached.faults),
        ] {
            writeln!(
                f,
                "      {what} never reached: {}",
                if names.is_empty() { "none".to_owned() } else { names.join(", ") }
            )?;
        }
        Ok(())
    }
}
