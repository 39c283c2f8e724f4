//! The options that `run`, `check` and `explore` share.

use std::num::{NonZeroU16, NonZeroU64};
use std::path::PathBuf;

use super::outputs::{self, Output};
use super::results::{Format, Results};
use crate::engine::Transport;
use crate::error::Error;
use crate::live::Binary;
use crate::reconciler::Subject;
use crate::runner::{Runner, Shard};
use crate::target::Target;

#[derive(clap::Args)]
pub struct Shared {
    /// A name from `rds-sim controllers`, or a profile file; repeatable
    #[arg(long = "controller", value_name = "NAME")]
    controllers: Vec<String>,
    /// Use this one seed
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Add random faults, in another mix for each seed
    #[arg(long)]
    chaos: bool,
    /// Threads [default: all cores]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroU16>,
    /// Do only part I of N of the seeds or runs, counting from 1
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// How the controller reaches the fake RDS
    #[arg(long, value_enum, default_value_t)]
    transport: Transport,
    /// The form of the result on stdout
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Write every event to this file, as JSON Lines
    #[arg(long, value_name = "FILE", value_parser = outputs::path)]
    trace: Option<PathBuf>,
    /// Write a JUnit report, with a case for each scenario and controller
    #[arg(long, value_name = "FILE", value_parser = outputs::path)]
    junit: Option<PathBuf>,
    /// Write a page with the timeline of one run of each scenario and controller
    #[arg(long, value_name = "FILE", value_parser = outputs::path)]
    html: Option<PathBuf>,
    /// Run this build of ACK's rds-controller on a private kube-apiserver, in place of a model.
    /// With --controller, hold it to what scenarios expect of that name
    #[arg(long, value_name = "BINARY", requires = "crds")]
    exec: Option<PathBuf>,
    /// The binary's CustomResourceDefinitions
    #[arg(long, value_name = "DIR", requires = "exec")]
    crds: Option<PathBuf>,
    /// Never wake the binary, and wait for its own timers. Slow; a cross-check
    #[arg(long, requires = "exec")]
    real_time: bool,
    /// More arguments for the binary
    #[arg(last = true, value_name = "ARGUMENT", requires = "exec")]
    arguments: Vec<String>,
}

#[derive(clap::Args)]
pub struct Seeds {
    /// Run seeds 0 to N-1 [default: the scenario's, else 20]
    #[arg(long, value_name = "N", conflicts_with = "seed")]
    pub seeds: Option<NonZeroU64>,
}

impl Shared {
    /// Empty where the options leave the choice to the command.
    pub fn targets(&self) -> Result<Vec<Target>, Error> {
        let Some((program, crds)) = self.exec.clone().zip(self.crds.clone()) else {
            return self
                .controllers
                .iter()
                .map(|name| Subject::named(name).map(Target::Model))
                .collect();
        };
        if self.controllers.len() > 1 {
            return Err(Error::Input("with --exec, give --controller at most once".to_owned()));
        }
        let binary = Binary::new(
            program,
            crds,
            self.controllers.first().cloned(),
            self.real_time,
            self.arguments.clone(),
        )?;
        Ok(vec![Target::Binary(Box::new(binary))])
    }

    /// Lets `work` run things and report them. Returns whether all was as expected.
    pub fn perform(
        &self,
        seeds: Option<NonZeroU64>,
        work: impl FnOnce(Runner, &mut Results) -> Result<(), Error>,
    ) -> Result<bool, Error> {
        let threads = rayon::ThreadPoolBuilder::new()
            .num_threads(self.jobs.map_or(0, |jobs| jobs.get().into()));
        threads
            .build_global()
            .map_err(|cause| Error::Environment(format!("cannot start threads: {cause}")))?;
        let mut trace = Output::create(self.trace.as_ref())?;
        let (junit, html) =
            (Output::create(self.junit.as_ref())?, Output::create(self.html.as_ref())?);
        let mut results = Results::new(self.format, junit, html);
        let runner = Runner {
            seeds: self.seed.map(|seed| seed..=seed).or(seeds.map(|count| 0..=count.get() - 1)),
            transport: self.transport,
            has_chaos: self.chaos,
            shard: self.shard.unwrap_or_default(),
            keeps_timeline: self.html.is_some(),
            progress: Some(results.progress.clone()),
            trace: trace.as_mut().map(|file| &mut file.writer as _),
        };
        work(runner, &mut results)?;
        trace.map(|file| file.finish("")).transpose()?;
        results.finish()
    }
}
