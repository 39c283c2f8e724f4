//! What a scenario is run against: code under the simulator's scheduler, or a real binary.

use rayon::prelude::*;
use serde_json::Value;

use super::RunResult;
use super::abilities::Abilities;
use super::player::play;
use super::result::play_and_compare;
use crate::base::error::Error;
use crate::base::source::Span;
use crate::kinds::Kinds;
use crate::kinds::{self, Family, Kind};
use crate::kube::ObjectRef;
use crate::models::{Mode, Subject};
use crate::scenario::Scenario;
use crate::world::binary::Binary;
use crate::world::{RdsConnection, RunConfig, Transport, World};

/// Runs are folded into a result this many at a time, in order, so that memory stays flat.
const BATCH_SIZE: usize = 256;
/// A binary's runs take longer, so its batches are small enough to show progress.
const BINARY_RUNS_PER_THREAD: usize = 8;

pub enum Target {
    Model(Subject),
    Binary(Box<Binary>),
}

impl Target {
    pub fn name(&self) -> &str {
        match self {
            Target::Model(subject) => subject.name(),
            Target::Binary(binary) => &binary.name,
        }
    }

    pub fn mode(&self) -> Mode {
        match self {
            Target::Model(_) => Mode::Model,
            Target::Binary(_) => Mode::Binary,
        }
    }

    /// The options that select it again.
    pub fn options(&self) -> Vec<String> {
        match self {
            Target::Model(subject) => vec!["--controller".to_owned(), subject.name().to_owned()],
            Target::Binary(binary) => binary.options(),
        }
    }

    /// The kinds, with the fields that its CRDs add.
    pub fn kinds(&self) -> Kinds {
        match self {
            Target::Model(_) => Kinds::default(),
            Target::Binary(binary) => binary.kinds.clone(),
        }
    }

    /// Whether it is a binary that has come with an earlier release.
    pub fn has_predecessor(&self) -> bool {
        matches!(self, Target::Binary(binary) if binary.predecessor.is_some())
    }

    pub fn manages(&self, kind: &Kind) -> bool {
        self.abilities().manages(kind)
    }

    pub fn manages_some_of(&self, family: Family) -> bool {
        kinds::all().iter().any(|kind| kind.family == family && self.manages(kind))
    }

    /// The modelled paths that its CRDs do not have.
    pub fn lacks(&self) -> &[(&'static Kind, String)] {
        self.abilities().lacks()
    }

    /// Why it cannot take this object or patch, if it lacks its kind or one of its fields.
    pub fn gap_in(&self, object: &ObjectRef, body: &Value) -> Option<String> {
        self.abilities().gap_in(object, body)
    }

    fn abilities(&self) -> Abilities<'_> {
        match self {
            Target::Model(subject) => Abilities::Model(subject),
            Target::Binary(binary) => Abilities::Binary(&binary.name, &binary.release),
        }
    }

    /// A scenario that it cannot take is skipped if it is meant for other controllers. If not, that is
    /// an error, since a verdict without some of its objects or fields would mean nothing.
    pub fn reason_to_skip(&self, scenario: &Scenario) -> Result<Option<String>, Error> {
        let mut entries = scenario.expectations.iter().filter(|entry| entry.is_for(self.name()));
        if self.mode() == Mode::Model && entries.any(|entry| entry.is_binary_only) {
            return Ok(Some("only the real binary shows this failure".to_owned()));
        }

        for (span, predecessor) in scenario.predecessors() {
            if let Some(gap) = Abilities::Model(predecessor).first_gap_before_upgrade(scenario) {
                return Err(span.error(gap.reason));
            }
            if let Target::Binary(binary) = self {
                let Some(earlier) = &binary.predecessor else {
                    return Ok(Some("`upgrade` needs --from-exec or --from-image".to_owned()));
                };
                if let Some(gap) =
                    Abilities::Binary(&earlier.name, earlier).first_gap_before_upgrade(scenario)
                {
                    return Ok(Some(gap.reason));
                }
            }
        }

        match self.abilities().first_gap(scenario) {
            None => Ok(None),
            Some(gap) if self.is_meant_for_others(scenario) => Ok(Some(gap.reason)),
            Some(gap) => Err(gap.span.error(gap.reason)),
        }
    }

    /// Whether the scenario is wholly another family's, or says which other releases it is for.
    fn is_meant_for_others(&self, scenario: &Scenario) -> bool {
        let is_named = scenario.expectations.iter().any(|entry| entry.is_for(self.name()));
        if is_named && self.mode() == Mode::Model {
            return false;
        }

        let is_of_own_family = |(object, _): &(ObjectRef, Span)| {
            let kind = kinds::of(object).expect("a managed object has a kind");
            self.manages_some_of(kind.family)
        };
        let is_for_other_releases =
            !scenario.expectations.is_empty() && scenario.managed.iter().all(is_of_own_family);
        is_for_other_releases || !scenario.managed.iter().any(is_of_own_family)
    }

    pub fn worker(&self, transport: Transport) -> Worker<'_> {
        Worker { target: self, transport, rds: None }
    }

    /// Does the work for the next items, on rayon's current thread pool, and keeps their order.
    /// Returns `None` once no item is left.
    pub fn next_batch<T: Send, R: Send>(
        &self,
        items: &mut impl Iterator<Item = T>,
        transport: Transport,
        work: impl Fn(&mut Worker, T) -> R + Send + Sync,
    ) -> Option<Vec<R>> {
        let size = match self.mode() {
            Mode::Model => BATCH_SIZE,
            Mode::Binary => BINARY_RUNS_PER_THREAD * rayon::current_num_threads(),
        };
        let batch: Vec<_> = items.take(size).collect();
        if batch.is_empty() {
            return None;
        }
        Some(batch.into_par_iter().map_init(|| self.worker(transport), work).collect())
    }
}

/// One thread's means of running scenarios on a target.
pub struct Worker<'a> {
    target: &'a Target,
    transport: Transport,
    /// Opened for the first run, and used again for the rest.
    rds: Option<RdsConnection>,
}

impl Worker<'_> {
    pub fn run(&mut self, config: RunConfig) -> Result<RunResult, Error> {
        play_and_compare(config, |config| self.run_once(config))
    }

    /// Without the baseline run that `faults-leave-no-mark` needs.
    pub fn run_once(&mut self, config: RunConfig) -> Result<RunResult, Error> {
        let rds = match &mut self.rds {
            Some(rds) => rds,
            None => self.rds.insert(RdsConnection::new(self.transport)?),
        };
        let name = self.target.name();
        match self.target {
            Target::Model(subject) => {
                play(config, name, &mut World::of_model(config, subject, rds)?)
            }
            Target::Binary(binary) => {
                binary.with_world(config, rds, |world| play(config, name, world))
            }
        }
    }
}
