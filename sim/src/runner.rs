//! Runs a scenario on many seeds.

use std::collections::BTreeSet;
use std::io::Write;
use std::ops::RangeInclusive;

use rayon::prelude::*;

use crate::engine::{Cloud, Run, Simulation, Transport, play};
use crate::error::Error;
use crate::kinds::{self, Project};
use crate::kube::ObjectRef;
use crate::live::Lab;
use crate::outcome::{Outcome, Tally};
use crate::reconciler::{Mode, Subject};
use crate::scenario::Scenario;

const DEFAULT_SEEDS: RangeInclusive<u64> = 0..=19;
/// Runs are folded into the outcome this many at a time, in order of seed, so that memory stays flat.
const BATCH: usize = 256;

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
    seeds: Option<RangeInclusive<u64>>,
    transport: Transport,
    trace: Option<&'a mut (dyn Write + Send)>,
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

    /// Writes every event there, as JSON Lines.
    pub fn trace(mut self, to: &'a mut (dyn Write + Send)) -> Self {
        self.trace = Some(to);
        self
    }

    /// A scenario that holds only another controller's kinds is skipped, and its outcome says so.
    pub fn run(&mut self, scenario: &Scenario, subject: &Subject) -> Result<Outcome, Error> {
        let mut tally = Tally::new(scenario, subject.name());
        if let Some(reason) = subject.reason_to_skip(scenario)? {
            return Ok(tally.skipped(reason));
        }
        let mut seeds =
            self.seeds.clone().or(scenario.seeds.clone()).unwrap_or(DEFAULT_SEEDS).peekable();
        if seeds.peek().is_none() {
            return Err(Error::Input("the range of seeds is empty".to_owned()));
        }
        let (transport, keeps_trace) = (self.transport, self.trace.is_some());
        while seeds.peek().is_some() {
            let batch: Vec<_> = seeds.by_ref().take(BATCH).collect();
            let run_one = |cloud: &mut Option<Cloud>, &seed: &u64| -> Result<Run, Error> {
                let cloud = match cloud {
                    Some(cloud) => cloud,
                    None => cloud.insert(Cloud::new(transport)?),
                };
                let mut world = Simulation::new(scenario, subject, cloud, seed);
                play(scenario, subject.name(), seed, keeps_trace, &mut world)
            };
            let runs: Vec<_> = batch.par_iter().map_init(|| None, run_one).collect();
            for (seed, run) in batch.into_iter().zip(runs) {
                let run = run?;
                self.write_trace(&run)?;
                tally.add(seed, run);
            }
        }
        Ok(tally.finish())
    }

    /// The same for a real binary: one run at a time, and one seed unless more were asked for.
    pub(crate) fn run_binary(
        &mut self,
        scenario: &Scenario,
        lab: &mut Lab,
    ) -> Result<Outcome, Error> {
        let binary = lab.binary;
        let (mut tally, mut notes) = (Tally::new(scenario, &binary.name), BTreeSet::new());
        let outcome = if let Some(reason) = binary.reason_to_skip(scenario)? {
            tally.skipped(reason)
        } else {
            let pinned = scenario.seeds.clone().filter(|seeds| seeds.start() == seeds.end());
            for seed in self.seeds.clone().or(pinned).unwrap_or(0..=0) {
                let (run, note) = lab.run(scenario, seed, self.trace.is_some())?;
                self.write_trace(&run)?;
                tally.add(seed, run);
                notes.extend(note.map(str::to_owned));
            }
            for kind in scenario
                .managed
                .iter()
                .filter_map(|(object, _)| kinds::of(object))
                .filter(|kind| !kind.has_field_table())
            {
                notes.insert(format!("{} has no field table: of its spec, only the name and tags were held against RDS", kind.name));
            }
            tally.finish()
        };
        let (notes, replay_options) = (notes.into_iter().collect(), binary.options());
        Ok(Outcome { mode: Mode::Binary, notes, replay_options, ..outcome })
    }

    fn write_trace(&mut self, run: &Run) -> Result<(), Error> {
        let written = self.trace.as_mut().map_or(Ok(()), |trace| trace.write_all(&run.trace));
        written.map_err(|cause| Error::Environment(format!("cannot write the trace: {cause}")))
    }
}

impl Subject {
    pub(crate) fn reason_to_skip(&self, scenario: &Scenario) -> Result<Option<String>, Error> {
        let controller = self.start();
        let is_expected = scenario.expectations.iter().any(|entry| entry.controller == self.name());
        // A scenario is for another controller if this one manages no kind of its project.
        let is_foreign = |project| {
            let kinds = kinds::all().iter().filter(|kind| kind.project == project);
            !is_expected
                && kinds
                    .map(|kind| ObjectRef::new(kind.group, kind.name, "", "any"))
                    .all(|it| !controller.manages(&it))
        };
        reason_to_skip(scenario, self.name(), |object| controller.manages(object), is_foreign)
    }
}

/// A controller that manages only some of the objects would pass or fail for the wrong reason.
pub(crate) fn reason_to_skip(
    scenario: &Scenario,
    name: &str,
    manages: impl Fn(&ObjectRef) -> bool,
    is_foreign: impl Fn(Project) -> bool,
) -> Result<Option<String>, Error> {
    let Some((object, place)) = scenario.managed.iter().find(|(object, _)| !manages(object)) else {
        return Ok(None);
    };
    let reason = format!("{name} does not manage {}", object.qualified_kind());
    let mut kinds = scenario.managed.iter().filter_map(|(object, _)| kinds::of(object));
    if kinds.all(|kind| is_foreign(kind.project)) {
        Ok(Some(reason))
    } else {
        Err(place.error(reason))
    }
}
