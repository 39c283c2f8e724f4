//! Runs a scenario on many seeds.

use std::io::Write;
use std::ops::RangeInclusive;
use std::str::FromStr;

use indicatif::ProgressBar;

use crate::engine::{Run, Setup, Transport};
use crate::error::Error;
use crate::kinds;
use crate::outcome::{Outcome, Tally};
use crate::reconciler::{Mode, Subject};
use crate::scenario::Scenario;
use crate::target::{Target, Worker};

const DEFAULT_SEEDS: RangeInclusive<u64> = 0..=19;

/// One of several equal parts of a range of seeds or runs.
#[derive(Clone, Copy)]
pub struct Shard {
    number: u64,
    of: u64,
}

impl Shard {
    pub fn has(self, seed: u64) -> bool {
        seed % self.of == self.number - 1
    }
}

impl Default for Shard {
    fn default() -> Self {
        Self { number: 1, of: 1 }
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts =
            text.split_once('/').and_then(|(number, of)| number.parse().ok().zip(of.parse().ok()));
        let shard = parts.filter(|(number, of)| (1..=*of).contains(number));
        shard.map(|(number, of)| Self { number, of }).ok_or("expected I/N, with I from 1 to N")
    }
}

/// Runs scenarios against controllers. Seeds are spread over rayon's current thread pool.
///
/// ```
/// use rds_sim::{Runner, Scenario, Subject};
///
/// let scenario = Scenario::parse("network.yaml", "
/// version: 1
/// steps:
///   - apply:
///       apiVersion: rds.services.k8s.aws/v1alpha1
///       kind: DBSubnetGroup
///       metadata: {name: net}
///       spec: {name: net, description: Private, subnetIDs: [subnet-01, subnet-02]}
/// ")?;
/// let outcome = Runner::new().run(&scenario, &Subject::built_in("reference")?)?;
/// assert!(outcome.ok, "{outcome}");
/// # Ok::<(), rds_sim::Error>(())
/// ```
#[derive(Default)]
pub struct Runner<'a> {
    pub(crate) seeds: Option<RangeInclusive<u64>>,
    pub(crate) transport: Transport,
    pub(crate) has_chaos: bool,
    pub(crate) shard: Shard,
    pub(crate) keeps_timeline: bool,
    pub(crate) progress: Option<ProgressBar>,
    pub(crate) trace: Option<&'a mut (dyn Write + Send)>,
}

impl<'a> Runner<'a> {
    /// Uses each scenario's own seeds, or else 0 to 19.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses these seeds instead.
    pub fn seeds(mut self, seeds: RangeInclusive<u64>) -> Self {
        self.seeds = Some(seeds);
        self
    }

    /// Chooses how calls reach the fake RDS.
    pub fn transport(mut self, transport: Transport) -> Self {
        self.transport = transport;
        self
    }

    /// Adds random faults, in another mix for each seed.
    pub fn chaos(mut self) -> Self {
        self.has_chaos = true;
        self
    }

    /// Writes every event there, as JSON Lines.
    pub fn trace(mut self, to: &'a mut (dyn Write + Send)) -> Self {
        self.trace = Some(to);
        self
    }

    /// A scenario that holds only another controller's kinds is skipped, and its outcome says so.
    pub fn run(&mut self, scenario: &Scenario, subject: &Subject) -> Result<Outcome, Error> {
        self.run_on(scenario, &Target::Model(subject.clone()))
    }

    pub(crate) fn run_on(
        &mut self,
        scenario: &Scenario,
        target: &Target,
    ) -> Result<Outcome, Error> {
        let mut outcome = Outcome::new(scenario.name(), &scenario.file, target);
        outcome.replay.splice(2..2, self.has_chaos.then(|| "--chaos".to_owned()));
        let (seeds, shard) = (self.seeds_for(scenario, target), self.shard);
        if seeds.is_empty() {
            return Err(Error::Input("the range of seeds is empty".to_owned()));
        }
        let mut own = seeds.clone().filter(|seed| shard.has(*seed)).peekable();
        let has_none =
            own.peek().is_none().then(|| "none of its seeds is in this shard".to_owned());
        if let Some(reason) = target.reason_to_skip(scenario)?.or(has_none) {
            return Ok(Outcome { skipped: Some(reason), ..outcome });
        }
        for kind in scenario
            .managed
            .iter()
            .filter_map(|(object, _)| kinds::of(object))
            .filter(|kind| !kind.has_field_table())
        {
            outcome.note(format!(
                "{} has no field table: of its spec, only the name and tags were held against RDS",
                kind.name
            ));
        }

        let mut tally = Tally::new(scenario, outcome);
        let (has_chaos, keeps_trace) = (self.has_chaos || scenario.has_chaos, self.trace.is_some());
        let (keeps_timeline, progress) = (self.keeps_timeline, self.progress.clone());
        let run = |worker: &mut Worker, seed| {
            let run = worker.run(Setup {
                has_chaos,
                keeps_trace,
                keeps_timeline,
                ..Setup::new(scenario, seed)
            })?;
            progress.iter().for_each(|bar| bar.inc(1));
            Ok::<_, Error>((seed, run))
        };
        while let Some(runs) = target.next_batch(&mut own, self.transport, run) {
            for run in runs {
                let (seed, run) = run?;
                self.write_trace(&run)?;
                tally.add(seed, run);
            }
        }
        // A race that is expected on some seed may well lie in another shard.
        let (mut others, mut worker) =
            (seeds.filter(|seed| !shard.has(*seed)), target.worker(self.transport));
        while tally.awaits_some_seed()
            && let Some(seed) = others.next()
        {
            tally.witness(&run(&mut worker, seed)?.1);
        }
        Ok(tally.finish())
    }

    /// About how many runs `run_on` will make, if it does not skip the scenario.
    pub(crate) fn planned_runs(&self, scenario: &Scenario, target: &Target) -> u64 {
        let seeds = self.seeds_for(scenario, target);
        (seeds.end() - seeds.start()) / self.shard.of + 1
    }

    /// A binary is slow, so it gets one seed unless more were asked for.
    pub(crate) fn seeds_for(&self, scenario: &Scenario, target: &Target) -> RangeInclusive<u64> {
        let default = match target.mode() {
            Mode::Model => scenario.seeds.clone().unwrap_or(DEFAULT_SEEDS),
            Mode::Binary => {
                scenario.seeds.clone().filter(|it| it.start() == it.end()).unwrap_or(0..=0)
            }
        };
        self.seeds.clone().unwrap_or(default)
    }

    pub(crate) fn write_trace(&mut self, run: &Run) -> Result<(), Error> {
        let written = self.trace.as_mut().map_or(Ok(()), |trace| trace.write_all(&run.trace));
        written.map_err(|cause| Error::Environment(format!("cannot write the trace: {cause}")))
    }
}
