//! Searching for failures that nobody has written a scenario for.
//!
//! A search takes its runs through these steps, a batch at a time:
//!
//! 1. **Generate.** `generate` makes a scenario, faults included, from the search's seed and the run's
//!    number. For a binary, `guide` chooses among several. In a systematic search, `sweep` puts one
//!    fault into the user's scenario instead.
//! 2. **Play.** `search` runs it on the controller. `tally` adds up the runs, and `coverage` notes
//!    what they reached.
//! 3. **Group by cause.** `symptom` reduces a run's violations to what went wrong, and `cause` puts
//!    that down to what the controller did, and learns whether it takes a fault.
//! 4. **Shrink.** The first run that shows a cause is made smaller, by `shrink` and then `trim`, for
//!    as long as it still shows the symptom.
//! 5. **Write.** `reproduction` gives the small scenario its name, seed and expectations, and `folder`
//!    saves it. `finding` has the report.
//!
//! Runs are played in parallel and counted in order, so the result does not depend on the number of
//! threads. A cause follows from one run alone, so shards agree on it.

mod baseline;
mod budget;
mod cause;
mod coverage;
mod finding;
mod folder;
mod generate;
mod guide;
mod play;
mod reproduction;
mod search;
mod shrink;
mod sweep;
mod symptom;
mod tally;
mod trim;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

pub use baseline::origin;
use budget::{Deadline, Stopwatch};
pub use coverage::Unreached;
pub use finding::{Exploration, Finding, Sighting};
use indicatif::ProgressBar;
use reproduction::{Reproduction, list_as_excused};
use search::{Search, Trial};
use sweep::Sweep;
use tally::{FirstFailure, SearchTally};

use crate::base::error::Error;
use crate::base::interrupt;
use crate::base::text::printable;
use crate::models::{Mode, Subject};
use crate::run::runner::Runner;
use crate::run::target::{Target, Worker};

const DEFAULT_RUNS: u64 = 1000;
/// A search that stops at its first failure plays small batches, so that it wastes few runs.
const BATCH_WHEN_STOPPING_AT_FIRST: usize = 16;

/// Generates scenarios for the kinds that a controller manages, runs them under faults, and shrinks
/// each distinct failure.
///
/// ```
/// use rds_sim::{Explorer, Subject};
///
/// let search = Explorer::new().runs(20).explore(&Subject::built_in("reference")?)?;
/// assert!(search.findings.is_empty(), "{search}");
/// # Ok::<(), rds_sim::Error>(())
/// ```
pub struct Explorer<'a> {
    pub(crate) runner: Runner<'a>,
    pub(crate) progress: ProgressBar,
    seed: u64,
    runs: Option<u64>,
    /// How many runs an earlier search has made.
    after: u64,
    budget: Option<Duration>,
    swept: Option<PathBuf>,
    stops_at_first: bool,
    folder: Option<PathBuf>,
}

impl Default for Explorer<'_> {
    fn default() -> Self {
        Self {
            runner: Runner::new(),
            progress: ProgressBar::hidden(),
            seed: 0,
            runs: None,
            after: 0,
            budget: None,
            swept: None,
            stops_at_first: false,
            folder: None,
        }
    }
}

impl Explorer<'_> {
    /// A thousand runs from seed 0.
    pub fn new() -> Self {
        Self::default()
    }

    /// Another seed gives other scenarios.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How many scenarios to generate.
    pub fn runs(self, runs: u64) -> Self {
        Self { runs: Some(runs), ..self }
    }

    /// Takes about this much real time, shrinking included, and as many runs as fit into it.
    pub fn time(self, budget: Duration) -> Self {
        Self { budget: Some(budget), ..self }
    }

    /// Carries on from a search that ended after this many runs. A cause that it saved is not shrunk again.
    pub fn after(self, runs: u64) -> Self {
        Self { after: runs, ..self }
    }

    /// Generates nothing, but tries a crash, a lost reply and a stale read at each call of this scenario.
    pub fn sweep(self, scenario: impl AsRef<Path>) -> Self {
        Self { swept: Some(scenario.as_ref().to_owned()), ..self }
    }

    /// Ends the search at the first run that fails.
    pub fn stop_at_first(self) -> Self {
        Self { stops_at_first: true, ..self }
    }

    /// Writes each finding's scenario there as soon as it is shrunk.
    pub fn save_to(self, folder: impl AsRef<Path>) -> Self {
        Self { folder: Some(folder.as_ref().to_owned()), ..self }
    }

    /// Runs the search on rayon's current thread pool.
    pub fn explore(&mut self, subject: &Subject) -> Result<Exploration, Error> {
        self.explore_on(&Target::Model(subject.clone()))
    }

    /// The scenarios that a search of this controller would run, as YAML.
    pub fn scenarios(&self, subject: &Subject) -> Result<Vec<String>, Error> {
        let target = Target::Model(subject.clone());
        let search = self.search(&target)?;

        let mut scenarios = Vec::new();
        for number in self.after..self.end(&search, DEFAULT_RUNS) {
            let mut script = search.script(number);
            script.keys.insert("seed".to_owned(), search.seed_of(number).into());
            list_as_excused(&mut script, |_| true);
            scenarios.push(script.to_yaml());
        }
        Ok(scenarios)
    }

    fn search<'a>(&self, target: &'a Target) -> Result<Search<'a>, Error> {
        let mut search = Search::new(target, self.seed, &self.runner)?;
        if let Some(file) = &self.swept {
            let mut worker = target.worker(self.runner.transport);
            search.sweep = Some(Sweep::new(file, target, &mut worker, self.seed)?);
        }
        Ok(search)
    }

    /// The number after that of the last run. `default` counts where neither the user nor a sweep says.
    fn end(&self, search: &Search, default: u64) -> u64 {
        let all = search.sweep.as_ref().map(Sweep::runs);
        let runs = self.runs.or(all).unwrap_or(default);
        self.after.saturating_add(runs).min(all.unwrap_or(u64::MAX))
    }

    pub(crate) fn explore_on(&mut self, target: &Target) -> Result<Exploration, Error> {
        let (end_of_search, end_of_all) = Deadline::of_budget(self.budget);
        let stopwatch = self.budget.map(|_| Stopwatch::start());
        let search = self.search(target)?;
        let end = self.end(&search, if self.budget.is_some() { u64::MAX } else { DEFAULT_RUNS });
        if end <= self.after {
            return Err(Error::input("a search needs at least one run"));
        }

        let shard = self.runner.shard;
        let mut numbers = (self.after..end).filter(|number| shard.has(*number));
        let mut tally = SearchTally::new(&search, self.runner.gate, stopwatch);
        if end < u64::MAX {
            self.progress.set_length(end);
        }

        let mut failures = Vec::new();
        let mut is_whole = false;
        while !end_of_search.has_passed() && (!self.stops_at_first || tally.cause_count() == 0) {
            let Some(batch) = self.play_batch(&search, &mut numbers, end_of_search) else {
                is_whole = true;
                break;
            };
            // The runs that count have no gap, so that a later search can carry on after them.
            let trials = batch.into_iter().map_while(|trial| trial).collect();
            failures.extend(self.count_trials(trials, &mut tally)?);
            // Under a budget, the first finding must not take all the time that there is for shrinking.
            if self.budget.is_none() {
                self.shrink_and_save(
                    &search,
                    std::mem::take(&mut failures),
                    end_of_all,
                    &mut tally,
                )?;
            }
            tracing::info!(runs = tally.run_count(), causes = tally.cause_count(), "exploring");
        }
        self.shrink_and_save(&search, failures, end_of_all, &mut tally)?;

        is_whole |= tally.next_number() == end;
        if shard.is_whole() && is_whole && search.sweep.is_none() {
            tally.set_complete(search.seed_of(self.after)..=self.seed.saturating_add(end - 1));
        }
        if !is_whole && end_of_search.has_passed() {
            tally.note_where_it_ended(self.after);
        }
        tally.finish(&search)
    }

    /// Plays the next runs in parallel. `None` once there are no more. A run that the deadline left no
    /// time for is `None` too.
    fn play_batch(
        &self,
        search: &Search,
        numbers: &mut impl Iterator<Item = u64>,
        deadline: Deadline,
    ) -> Option<Vec<Option<Result<Trial, Error>>>> {
        // Threads share out a batch, so those after a gap would have run for nothing.
        let limit = match self.budget {
            Some(_) if search.target.mode() == Mode::Binary => 2 * rayon::current_num_threads(),
            _ if self.stops_at_first => BATCH_WHEN_STOPPING_AT_FIRST,
            _ => usize::MAX,
        };
        let play = |worker: &mut Worker, number| {
            let trial = (!deadline.has_passed()).then(|| search.play(worker, number))?;
            // An interrupt costs only the runs that it cut off.
            Some(trial).filter(|trial| trial.is_ok() || !interrupt::is_requested())
        };
        search.target.next_batch(&mut numbers.take(limit), self.runner.transport, play)
    }

    /// Adds the runs to the tally, in order, and returns the failures whose causes are new.
    fn count_trials(
        &mut self,
        trials: Vec<Result<Trial, Error>>,
        tally: &mut SearchTally,
    ) -> Result<Vec<FirstFailure>, Error> {
        let mut failures = Vec::new();
        for trial in trials {
            let trial = trial?;
            self.runner.write_trace(&trial.run.trace)?;
            self.progress.set_position(trial.number + 1);

            failures.extend(tally.add_trial(trial));
            if self.stops_at_first && !failures.is_empty() {
                break;
            }
        }
        Ok(failures)
    }

    /// Makes a finding of each failure, in parallel.
    fn shrink_and_save(
        &self,
        search: &Search,
        failures: Vec<FirstFailure>,
        deadline: Deadline,
        tally: &mut SearchTally,
    ) -> Result<(), Error> {
        let folder = self.folder.as_deref();
        let progress = &self.progress;
        let carries_on = self.after > 0;
        let waiting = AtomicUsize::new(failures.len());
        let find = |worker: &mut Worker, failure: FirstFailure| {
            let rounds =
                waiting.fetch_sub(1, Ordering::Relaxed).div_ceil(rayon::current_num_threads());
            if let Some(folder) = folder.filter(|_| carries_on) {
                let whole = Reproduction::unshrunk(search, &failure);
                if let Some((file, scenario)) = folder::find(folder, &whole) {
                    let finding = Finding { scenario, ..Finding::new(&failure, whole, Some(file)) };
                    return Ok((failure.cause, finding));
                }
            }

            let mut reproduction =
                Reproduction::of(search, worker, &failure, deadline.first_of(rounds));
            let file = match folder {
                Some(folder) => {
                    Some(folder::save(folder, &mut reproduction, search.target.name())?)
                }
                None => None,
            };

            let finding = Finding::new(&failure, reproduction, file);
            progress.println(printable(&format!("found: {}", finding.cause)));
            Ok::<_, Error>((failure.cause, finding))
        };

        let mut failures = failures.into_iter();
        while let Some(batch) = search.target.next_batch(&mut failures, self.runner.transport, find)
        {
            for found in batch {
                let (cause, finding) = found?;
                tally.add_finding(cause, finding);
            }
        }
        Ok(())
    }
}
