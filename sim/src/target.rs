//! What a scenario is run against: code under the simulator's scheduler, or a real binary.

use rayon::prelude::*;

use crate::engine::{Cloud, Run, Setup, Simulation, Transport, play};
use crate::error::Error;
use crate::kinds::{self, Kind, Project};
use crate::kube::ObjectRef;
use crate::live::Binary;
use crate::reconciler::{Mode, Subject};
use crate::scenario::Scenario;

/// Runs are folded into a result this many at a time, in order, so that memory stays flat.
const BATCH: usize = 256;

pub enum Target {
    Model(Subject),
    Binary(Box<Binary>),
}

/// One thread's means of running scenarios on a target.
pub struct Worker<'a> {
    target: &'a Target,
    transport: Transport,
    cloud: Option<Cloud>,
}

impl Worker<'_> {
    pub fn run(&mut self, setup: Setup) -> Result<Run, Error> {
        let subject = match self.target {
            Target::Model(subject) => subject,
            Target::Binary(binary) => return setup.trial(|setup| binary.play(setup)),
        };
        let cloud = match &mut self.cloud {
            Some(cloud) => cloud,
            None => self.cloud.insert(Cloud::new(self.transport)?),
        };
        setup
            .trial(|setup| play(setup, subject.name(), &mut Simulation::new(setup, subject, cloud)))
    }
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

    pub fn manages(&self, kind: &Kind) -> bool {
        let object = ObjectRef::new(kind.group, kind.name, "", "any");
        match self {
            Target::Model(subject) => subject.start().manages(&object),
            Target::Binary(binary) => binary.manages(&object),
        }
    }

    pub fn manages_some_of(&self, project: Project) -> bool {
        kinds::all().iter().any(|kind| kind.project == project && self.manages(kind))
    }

    /// A scenario that holds only another project's kinds is skipped. On a mixture, the controller
    /// would pass or fail for the wrong reason.
    pub fn reason_to_skip(&self, scenario: &Scenario) -> Result<Option<String>, Error> {
        let kind_of = |object| kinds::of(object).expect("a managed object has a kind");
        let mut managed = scenario.managed.iter();
        let Some((object, place)) =
            managed.clone().find(|(object, _)| !self.manages(kind_of(object)))
        else {
            return Ok(None);
        };
        let reason = format!("{} does not manage {}", self.name(), object.qualified_kind());
        let is_expected = self.mode() == Mode::Model
            && scenario.expectations.iter().any(|entry| entry.controller == self.name());
        if is_expected || managed.any(|(object, _)| self.manages_some_of(kind_of(object).project)) {
            return Err(place.error(reason));
        }
        Ok(Some(reason))
    }

    pub fn worker(&self, transport: Transport) -> Worker<'_> {
        Worker { target: self, transport, cloud: None }
    }

    /// Does the work for the next items, on rayon's current thread pool. A binary gets one at a time.
    pub fn next_batch<T: Send, R: Send>(
        &self,
        items: &mut impl Iterator<Item = T>,
        transport: Transport,
        work: impl Fn(&mut Worker, T) -> R + Send + Sync,
    ) -> Option<Vec<R>> {
        let batch: Vec<_> =
            items.take(if self.mode() == Mode::Binary { 1 } else { BATCH }).collect();
        (!batch.is_empty())
            .then(|| batch.into_par_iter().map_init(|| self.worker(transport), work).collect())
    }
}
