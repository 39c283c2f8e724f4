//! `rds-sim explore`.

use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::Exit;
use super::results::Results;
use super::shared::SharedOptions;
use crate::base::error::Error;
use crate::base::interrupt;
use crate::explore::{self, Explorer, Finding};
use crate::models::Subject;
use crate::report::bug_report;
use crate::run::outcome::Outcome;
use crate::run::runner::Runner;
use crate::run::target::Target;
use crate::scenario::Scenario;

#[derive(clap::Args)]
#[command(
    after_help = "Without --controller, it searches reference. Three moves in ten meet faults, and nine with --chaos."
)]
pub struct ExploreOptions {
    /// How many scenarios to generate [default: 1000, or as many as --time allows]
    #[arg(long, value_name = "N")]
    runs: Option<NonZeroU64>,
    /// Take about this long for each controller, shrinking included
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    time: Option<Duration>,
    /// Carry on from a search that ended after this many runs, and keep what it saved
    #[arg(long, value_name = "N", default_value_t = 0)]
    after: u64,
    /// Try a crash, a lost reply and a stale read at each call of this scenario, in turn
    #[arg(long, value_name = "SCENARIO", conflicts_with = "chaos")]
    sweep: Option<PathBuf>,
    /// Where to write a scenario for each distinct failure
    #[arg(long, value_name = "DIR", default_value = "found")]
    out: PathBuf,
    #[command(flatten)]
    pub shared: SharedOptions,
}

pub fn explore(options: &ExploreOptions) -> Result<Exit, Error> {
    let mut targets = options.shared.targets()?;
    if targets.is_empty() {
        targets.push(Target::Model(Subject::reference()));
    }
    if options.out.exists() && !options.out.is_dir() {
        return Err(Error::input(format!("--out {}: it is not a folder", options.out.display())));
    }

    let files = options.shared.claim_files(options.sweep.as_slice(), None)?;
    interrupt::catch()?;

    options.shared.run_and_report(files, None, |runner, results| {
        let mut explorer = Explorer::new()
            .seed(options.shared.seed.unwrap_or(0))
            .after(options.after)
            .save_to(&options.out);
        if let Some(runs) = options.runs {
            explorer = explorer.runs(runs.get());
        }
        if let Some(budget) = options.time {
            explorer = explorer.time(budget);
        }
        if let Some(scenario) = &options.sweep {
            explorer = explorer.sweep(scenario);
        }
        explorer.runner = runner;
        explorer.progress = results.progress.clone();

        for target in &targets {
            if interrupt::is_requested() {
                break;
            }
            search(&mut explorer, target, results)?;
        }

        // A search that was cut off has not shown that there is nothing to find.
        if results.has_failures() { Ok(()) } else { interrupt::check() }
    })
}

fn search(explorer: &mut Explorer, target: &Target, results: &mut Results) -> Result<(), Error> {
    results.progress.reset();
    let exploration = match explorer.explore_on(target) {
        Ok(exploration) => exploration,
        Err(error) => {
            let blank = Outcome::new("explore", Path::new(""), target);
            return results.add_error(blank, vec![explore::origin()], error);
        }
    };
    results.add(&exploration.outcome, &exploration)?;

    for finding in exploration.findings.iter().take_while(|_| !interrupt::is_requested()) {
        if let Some(page) = results.page() {
            match replay(finding, target) {
                Ok(outcome) => page.add(&outcome),
                Err(error) => results.fail(&error),
            }
        }
        if results.wants_bug_reports() {
            let report = |scenario| bug_report(&scenario, target, finding.seed, false);
            results.add_bug_report(scenario_of(finding, target).and_then(report))?;
        }
    }
    Ok(())
}

/// Runs the finding's scenario again, for its timeline.
fn replay(finding: &Finding, target: &Target) -> Result<Outcome, Error> {
    Runner { keeps_timeline: true, ..Runner::new() }.run_on(&scenario_of(finding, target)?, target)
}

fn scenario_of(finding: &Finding, target: &Target) -> Result<Scenario, Error> {
    let file = finding.file.clone().unwrap_or_default();
    Scenario::parse_for(&file, &finding.scenario, &target.kinds())
}
