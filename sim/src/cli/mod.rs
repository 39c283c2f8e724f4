//! The command line.

mod check;
mod explore;
mod outputs;
mod results;
mod run;
mod serve;
mod shared;
mod terminal;

use std::io;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand, ValueEnum};
use clap_complete::Shell;
use terminal::print;
use tracing_subscriber::EnvFilter;

use crate::error::Error;
use crate::json_schema;
use crate::reconciler::BUILT_IN;

const UNEXPECTED: u8 = 1;
const BAD_INPUT: u8 = 2;
const SURROUNDINGS_FAILED: u8 = 3;

const AFTER_HELP: &str = "\
Examples:
  rds-sim check db.yaml --save life.yaml     Will this manifest drift? Keep the scenario, to edit
  rds-sim run life.yaml --html run.html      Run a scenario, and write a timeline page
  rds-sim explore --controller ack@1.11.1    Search a model for faults
  rds-sim serve                              A fake RDS at http://127.0.0.1:4566

Exit codes: 0 as expected, 1 not as expected, 2 bad input, 3 the surroundings failed.";

const AFTER_CONTROLLERS: &str = "
Choose with --controller NAME. To try a fix, give it a profile file that changes a model:

  version: 1
  extends: ack@1.6.0
  kinds:
    DBInstance:
      late-initialise: {add: [licenseModel]}

`rds-sim schema profile` has the keys. --exec runs a real build of ACK's controller.
";

/// Finds endless updates and false "synced" reports in controllers that manage Amazon RDS.
#[derive(Parser)]
#[command(name = "rds-sim", version, after_help = AFTER_HELP)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run scenario files, or every scenario under a folder
    Run(Box<run::Options>),
    /// Take plain manifests through create, tag update, retain-delete, adopt and delete
    Check(Box<check::Options>),
    /// Generate scenarios, run them under faults, and save each distinct failure
    Explore(Box<explore::Options>),
    /// Serve the fake RDS API over HTTP
    Serve(serve::Options),
    /// List the built-in controllers
    Controllers,
    /// Print a file format's JSON Schema, for an editor
    Schema {
        #[arg(value_enum, default_value = "scenario")]
        format: FileFormat,
    },
    /// Print a completion script for a shell
    Completions { shell: Shell },
}

#[derive(Clone, Copy, ValueEnum)]
enum FileFormat {
    Scenario,
    Profile,
}

/// Runs the command that the process's arguments give.
pub fn main() -> ExitCode {
    let filter = EnvFilter::try_from_default_env().unwrap_or_else(|_| EnvFilter::new("warn"));
    tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_writer(io::stderr)
        .with_ansi(terminal::has_colour(&io::stderr()))
        // It would say so with `eprintln!`, which panics on a closed pipe.
        .log_internal_errors(false)
        .init();

    let outcome = match Arguments::parse().command {
        Command::Run(options) => run::run(&options),
        Command::Check(options) => check::check(&options),
        Command::Explore(options) => explore::explore(&options),
        Command::Serve(options) => serve::serve(&options).map(|()| true),
        Command::Controllers => print(controllers()).map(|()| true),
        Command::Schema { format } => print(schema(format)).map(|()| true),
        Command::Completions { shell } => print(completions(shell)).map(|()| true),
    };
    match outcome {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => UNEXPECTED.into(),
        Err(error) => {
            terminal::print_error(&error);
            if matches!(error, Error::Input(_)) { BAD_INPUT } else { SURROUNDINGS_FAILED }.into()
        }
    }
}

fn controllers() -> String {
    let entries = BUILT_IN
        .map(|it| format!("{}\n  {}\n  Leaves out: {}\n", it.name, it.models, it.leaves_out));
    entries.concat() + AFTER_CONTROLLERS
}

fn schema(format: FileFormat) -> String {
    let schema = match format {
        FileFormat::Scenario => json_schema::scenario(),
        FileFormat::Profile => json_schema::profile(),
    };
    format!("{schema:#}\n")
}

fn completions(shell: Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "rds-sim", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}
