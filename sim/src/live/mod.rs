//! A real controller binary on a real API server, behind a relay that puts it on virtual time.
//! `docs/real-controllers.md` explains the method.

#![allow(clippy::disallowed_methods, reason = "other programs run on real time")]

mod ack;
mod api_server;
mod crds;
mod link;
mod passes;
mod process;
mod relay;
mod store;
mod upstream;
mod world;

#[cfg(test)]
mod differential;

use std::path::PathBuf;

use api_server::RealApi;
use crds::Crds;
use serde_json::Value;
use world::LiveWorld;

use crate::engine::{Run, play};
use crate::error::Error;
use crate::json::Json;
use crate::kinds::Project;
use crate::kube::ObjectRef;
use crate::runner::reason_to_skip;
use crate::scenario::{Scenario, read_crds};

/// The program under test, and how to run it.
pub struct Binary {
    /// Its name in reports, and in the `expect` entries that apply to it.
    pub name: String,
    is_held_to_name: bool,
    program: PathBuf,
    crd_folder: PathBuf,
    crds: Vec<Value>,
    real_time: bool,
    arguments: Vec<String>,
}

impl Binary {
    pub fn new(
        program: PathBuf,
        crd_folder: PathBuf,
        held_to: Option<String>,
        real_time: bool,
        arguments: Vec<String>,
    ) -> Result<Self, Error> {
        let crds = read_crds(&crd_folder)?.iter().map(|crd| crd.to_json()).collect();
        let is_held_to_name = held_to.is_some();
        let name = held_to.unwrap_or_else(|| program.display().to_string());
        Ok(Self { name, is_held_to_name, program, crd_folder, crds, real_time, arguments })
    }

    pub fn reason_to_skip(&self, scenario: &Scenario) -> Result<Option<String>, Error> {
        let has_crd = |object: &ObjectRef| {
            let defines = |crd: &Value| {
                [crd.text("spec.group"), crd.text("spec.names.kind")]
                    == [object.group(), object.kind()]
            };
            self.crds.iter().any(defines)
        };
        let manages = |object: &ObjectRef| object.group() == ack::GROUP && has_crd(object);
        reason_to_skip(scenario, &self.name, manages, |project| project != Project::Ack)
    }

    /// The options of `rds-sim run` that select it.
    pub fn options(&self) -> Vec<String> {
        let [program, crds] =
            [&self.program, &self.crd_folder].map(|path| path.display().to_string());
        let mut words = vec!["--exec", &program, "--crds", &crds];
        words.extend(
            self.is_held_to_name.then_some(["--controller", &self.name]).into_iter().flatten(),
        );
        words.extend(self.real_time.then_some("--real-time"));
        words.extend((!self.arguments.is_empty()).then_some("--"));
        words.into_iter().map(str::to_owned).chain(self.arguments.clone()).collect()
    }
}

/// One API server for many runs. Dropping it ends its processes and removes its files.
pub struct Lab<'a> {
    pub binary: &'a Binary,
    api: RealApi,
    crds: Crds,
}

impl<'a> Lab<'a> {
    pub fn start(binary: &'a Binary) -> Result<Self, Error> {
        if !binary.program.is_file() {
            return Err(Error::Environment(format!(
                "--exec {}: there is no such file",
                binary.program.display()
            )));
        }
        Ok(Self { binary, api: RealApi::start()?, crds: Crds::default() })
    }

    /// Each run gets a new process of the binary, and leaves the API server empty. Also returns
    /// what the report should say about the clock.
    pub fn run(
        &mut self,
        scenario: &Scenario,
        seed: u64,
        keeps_trace: bool,
    ) -> Result<(Run, Option<&'static str>), Error> {
        self.crds.install(&mut self.api, &self.binary.crds, &scenario.schema_edits)?;
        let mut world = LiveWorld::start(scenario, self.binary, &mut self.api, seed)?;
        let run = play(scenario, &self.binary.name, seed, keeps_trace, &mut world)?;
        Ok((run, world.finish()?))
    }
}
