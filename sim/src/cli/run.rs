//! `rds-sim run`.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::num::{NonZeroU16, NonZeroU64};
use std::path::PathBuf;

use serde::Serialize;

use super::{not_yet, print};
use crate::engine::Transport;
use crate::error::Error;
use crate::live::{Binary, Lab};
use crate::outcome::Outcome;
use crate::reconciler::Subject;
use crate::report::count;
use crate::runner::Runner;
use crate::scenario::Scenario;

#[derive(clap::Args)]
pub struct Options {
    /// Scenario files, or folders to search for them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// A built-in controller; repeatable [default: those in the scenario's `expect`, else reference]
    #[arg(long = "controller", value_name = "NAME")]
    controllers: Vec<String>,
    /// Run this one seed
    #[arg(long, value_name = "N", conflicts_with = "seeds")]
    seed: Option<u64>,
    /// Run seeds 0 to N-1 [default: the scenario's, else 20]
    #[arg(long, value_name = "N")]
    seeds: Option<NonZeroU64>,
    /// Threads [default: all cores]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroU16>,
    /// How the controller reaches the fake RDS
    #[arg(long, value_enum, default_value_t)]
    transport: Transport,
    /// The form of the result on stdout
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Write every event to this file, as JSON Lines
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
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
    #[command(flatten)]
    planned: PlannedOptions,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
}

/// Parsed only so that they can be refused by name.
#[derive(clap::Args)]
struct PlannedOptions {
    #[arg(long, hide = true)]
    chaos: bool,
    #[arg(long, hide = true)]
    shard: Option<String>,
    #[arg(long, hide = true)]
    junit: Option<String>,
    #[arg(long, hide = true)]
    html: Option<String>,
}

#[derive(Serialize)]
struct JsonResult<'a> {
    version: u32,
    ok: bool,
    results: &'a [Outcome],
}

impl PlannedOptions {
    fn refuse(&self) -> Result<(), Error> {
        let given = [
            ("chaos", self.chaos),
            ("shard", self.shard.is_some()),
            ("junit", self.junit.is_some()),
            ("html", self.html.is_some()),
        ];
        let first = given.into_iter().find(|(_, is_given)| *is_given);
        first.map_or(Ok(()), |(name, _)| Err(not_yet(&format!("the option `--{name}`"))))
    }
}

fn binary(options: &Options) -> Result<Option<Binary>, Error> {
    let Some((program, crds)) = options.exec.clone().zip(options.crds.clone()) else {
        return Ok(None);
    };
    if options.controllers.len() > 1 {
        return Err(Error::Input("with --exec, give --controller at most once".to_owned()));
    }
    let held_to = options.controllers.first().cloned();
    Binary::new(program, crds, held_to, options.real_time, options.arguments.clone()).map(Some)
}

/// Reads every file before anything runs, so that bad input never comes after a partial result.
fn plan(
    options: &Options,
    binary: Option<&Binary>,
) -> Result<Vec<(Scenario, Vec<Subject>)>, Error> {
    let chosen: Vec<_> =
        options.controllers.iter().map(|name| Subject::built_in(name)).collect::<Result<_, _>>()?;
    let (mut plan, mut skips) = (Vec::new(), Vec::new());
    for path in &options.paths {
        let files = Scenario::find(path)?;
        if files.is_empty() {
            return Err(Error::Input(format!(
                "{} holds no scenario: no .yaml or .yml file has `steps`",
                path.display()
            )));
        }
        for file in files {
            let scenario = Scenario::load(file)?;
            let subjects = match binary {
                Some(binary) => {
                    skips.push(binary.reason_to_skip(&scenario)?);
                    Vec::new()
                }
                None if chosen.is_empty() => scenario.subjects()?,
                None => chosen.clone(),
            };
            for subject in &subjects {
                skips.push(subject.reason_to_skip(&scenario)?);
            }
            plan.push((scenario, subjects));
        }
    }
    match skips.into_iter().collect::<Option<Vec<_>>>() {
        Some(reasons) => Err(Error::Input(format!("there is nothing to run: {}", reasons[0]))),
        None => Ok(plan),
    }
}

/// Returns whether every run ended as expected.
pub fn run(options: &Options) -> Result<bool, Error> {
    options.planned.refuse()?;
    let binary = binary(options)?;
    let plan = plan(options, binary.as_ref())?;
    let threads = options.jobs.map_or(0, |jobs| jobs.get().into());
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build_global()
        .map_err(|cause| Error::Environment(format!("cannot start threads: {cause}")))?;

    let unwritable = |cause| {
        Error::Environment(format!(
            "cannot write the trace to {}: {cause}",
            options.trace.clone().unwrap_or_default().display()
        ))
    };
    let mut trace = options
        .trace
        .as_ref()
        .map(File::create)
        .transpose()
        .map_err(unwritable)?
        .map(BufWriter::new);
    let mut runner = Runner::new().transport(options.transport);
    if let Some(seeds) =
        options.seed.map(|seed| seed..=seed).or(options.seeds.map(|count| 0..=count.get() - 1))
    {
        runner = runner.seeds(seeds);
    }
    if let Some(trace) = &mut trace {
        runner = runner.trace(trace);
    }

    let mut results = Vec::new();
    let mut report = |outcome: Outcome| {
        let printed = if options.format == Format::Text { print(&outcome) } else { Ok(()) };
        results.push(outcome);
        printed
    };
    let mut lab = binary.as_ref().map(Lab::start).transpose()?;
    for (scenario, subjects) in &plan {
        tracing::info!(scenario = scenario.name(), "running");
        if let Some(lab) = &mut lab {
            report(runner.run_binary(scenario, lab)?)?;
        }
        for subject in subjects {
            report(runner.run(scenario, subject)?)?;
        }
    }
    trace.as_mut().map(Write::flush).transpose().map_err(unwritable)?;

    let ok = results.iter().all(|outcome| outcome.ok);
    match options.format {
        Format::Text => print(summary(&results))?,
        Format::Json => {
            let result = JsonResult { version: 1, ok, results: &results };
            print(serde_json::to_string_pretty(&result).expect("a result is plain data") + "\n")?;
        }
    }
    Ok(ok)
}

fn summary(results: &[Outcome]) -> String {
    let skipped = results.iter().filter(|outcome| outcome.skipped.is_some()).count();
    let failed = results.iter().filter(|outcome| !outcome.ok).count();
    let runs = count(results.iter().map(|outcome| outcome.runs).sum(), "run");
    format!(
        "\n{} as expected, {failed} not, {skipped} skipped ({runs})\n",
        results.len() - skipped - failed
    )
}
