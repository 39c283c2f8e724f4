//! `rds-sim explore`.

use std::num::NonZeroU64;
use std::path::PathBuf;

use super::shared::Shared;
use crate::error::Error;
use crate::explore::{Explorer, Finding};
use crate::interrupt;
use crate::outcome::Outcome;
use crate::reconciler::Subject;
use crate::runner::Runner;
use crate::scenario::Scenario;
use crate::target::Target;

#[derive(clap::Args)]
#[command(
    after_help = "Without --controller, it searches reference. Three moves in ten meet faults, and nine with --chaos."
)]
pub struct Options {
    /// How many scenarios to generate
    #[arg(long, value_name = "N", default_value = "1000")]
    runs: NonZeroU64,
    /// Where to write a scenario for each distinct failure
    #[arg(long, value_name = "DIR", default_value = "found")]
    out: PathBuf,
    #[command(flatten)]
    shared: Shared,
}

pub fn explore(options: &Options) -> Result<bool, Error> {
    let mut targets = options.shared.targets()?;
    if targets.is_empty() {
        targets.push(Target::Model(Subject::reference()));
    }
    interrupt::catch()?;
    let found_nothing = options.shared.perform(None, |runner, results| {
        let mut explorer = Explorer::new()
            .seed(options.shared.seed.unwrap_or(0))
            .runs(options.runs.get())
            .save_to(&options.out);
        explorer.runner = runner;
        explorer.progress = results.progress.clone();
        for target in targets.iter().take_while(|_| !interrupt::has_come()) {
            results.progress.reset();
            let search = explorer.explore_on(target)?;
            if let Some(page) = results.page() {
                search
                    .findings
                    .iter()
                    .take_while(|_| !interrupt::has_come())
                    .try_for_each(|it| replay(it, target).map(|it| page.add(&it)))?;
            }
            results.add(&search.outcome, &search)?;
        }
        Ok(())
    })?;
    // A search that was cut off has not shown that there is nothing to find.
    if found_nothing {
        interrupt::check()?;
    }
    Ok(found_nothing)
}

/// The saved scenario, for its timeline.
fn replay(finding: &Finding, target: &Target) -> Result<Outcome, Error> {
    let scenario = Scenario::parse(finding.file.clone().unwrap_or_default(), &finding.scenario)?;
    Runner { keeps_timeline: true, ..Runner::new() }.run_on(&scenario, target)
}
