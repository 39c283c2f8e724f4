//! `rds-sim run`.

use std::path::PathBuf;
use std::sync::Arc;

use super::Exit;
use super::results::Results;
use super::shared::{SeedOptions, SharedOptions};
use crate::base::error::{self, Error};
use crate::report::bug_report;
use crate::run::baseline::Origin;
use crate::run::outcome::Outcome;
use crate::run::runner::Runner;
use crate::run::side_by_side;
use crate::run::target::Target;
use crate::scenario::Scenario;

#[derive(clap::Args)]
#[command(
    after_help = "Without --controller, a scenario runs on those in its `expect`, or else on reference."
)]
pub struct RunOptions {
    /// Scenario files, or folders to search for them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    seeds: SeedOptions,
    #[command(flatten)]
    pub shared: SharedOptions,
}

/// A scenario, and the controllers to run it on.
struct ScenarioJob {
    scenario: Scenario,
    targets: Arc<[Target]>,
}

pub fn run(options: &RunOptions) -> Result<Exit, Error> {
    let jobs = load_jobs(options)?;
    let inputs: Vec<_> = jobs.iter().map(|job| job.scenario.file.clone()).collect();
    let files = options.shared.claim_files(&inputs, None)?;

    options.shared.run_and_report(files, options.seeds.seeds, |mut runner, results| {
        results.progress.set_length(count_runs(&jobs, &runner));
        let has_chaos = runner.has_chaos;
        // A whole suite's Markdown is a summary.
        let wants_bug_reports = results.wants_bug_reports() && jobs.len() == 1;
        let mut report = |scenario: &Scenario, target: &Target, outcome: Result<Outcome, Error>| {
            let failures = outcome.iter().flat_map(|outcome| &outcome.violations);
            let failing_seed = failures.map(|violation| violation.first_seed).min();
            add_outcome(scenario, target, outcome, results)?;
            match failing_seed.filter(|_| wants_bug_reports) {
                Some(seed) => results.add_bug_report(bug_report(scenario, target, seed, has_chaos)),
                None => Ok(()),
            }
        };

        if let [binary @ Target::Binary(_)] = &jobs[0].targets[..] {
            let scenarios: Vec<_> = jobs.iter().map(|job| &job.scenario).collect();
            return side_by_side::run(&mut runner, &scenarios, binary, |scenario, outcome| {
                report(scenario, binary, outcome)
            });
        }

        for ScenarioJob { scenario, targets } in &jobs {
            for target in targets.iter() {
                tracing::info!(scenario = scenario.name(), controller = target.name(), "running");
                report(scenario, target, runner.run_on(scenario, target))?;
            }
        }
        Ok(())
    })
}

/// Reads every file before anything runs, so that bad input never comes after a partial result.
fn load_jobs(options: &RunOptions) -> Result<Vec<ScenarioJob>, Error> {
    let chosen: Arc<[Target]> = options.shared.targets()?.into();
    let files = error::collect(options.paths.iter().map(|path| Scenario::find_some(path)))?;

    let kinds = chosen.first().map(Target::kinds).unwrap_or_default();

    // One for each scenario and target.
    let mut reasons_to_skip = Vec::new();
    let load = |file: PathBuf| {
        let scenario = Scenario::load_for(&file, &kinds)?;
        let targets = if chosen.is_empty() {
            scenario.subjects()?.into_iter().map(Target::Model).collect()
        } else {
            chosen.clone()
        };
        let reasons = targets.iter().map(|target| target.reason_to_skip(&scenario));
        reasons_to_skip.extend(error::collect(reasons)?);
        Ok(ScenarioJob { scenario, targets })
    };
    let jobs = error::collect(files.into_iter().flatten().map(load))?;

    if reasons_to_skip.iter().all(Option::is_some)
        && let Some(reason) = &reasons_to_skip[0]
    {
        return Err(Error::input(format!("there is nothing to run: {reason}")));
    }
    Ok(jobs)
}

/// How many runs this shard will be dealt.
fn count_runs(jobs: &[ScenarioJob], runner: &Runner) -> u64 {
    // Dealing moves a shard on, so this deals from a copy.
    let mut shard = runner.shard;
    let mut runs = 0_u64;
    for ScenarioJob { scenario, targets } in jobs {
        for target in targets.iter() {
            if matches!(target.reason_to_skip(scenario), Ok(None)) {
                let share = shard.deal(runner.seeds_for(scenario, target));
                runs = runs.saturating_add(share.count());
            }
        }
    }
    runs
}

fn add_outcome(
    scenario: &Scenario,
    target: &Target,
    outcome: Result<Outcome, Error>,
    results: &mut Results,
) -> Result<(), Error> {
    match outcome {
        Ok(outcome) => results.add(&outcome, &outcome),
        Err(error) => {
            let blank = Outcome::new(scenario.name(), &scenario.file, target);
            let origin = Origin::new(scenario.name(), &scenario.file);
            results.add_error(blank, vec![origin], error)
        }
    }
}
