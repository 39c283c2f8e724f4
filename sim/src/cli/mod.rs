//! The command line.

mod check;
mod explore;
mod results;
mod run;
mod serve;
mod shared;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use tracing_subscriber::EnvFilter;

use crate::error::Error;
use crate::reconciler::BUILT_IN;

const UNEXPECTED: u8 = 1;
const BAD_INPUT: u8 = 2;
const SURROUNDINGS_FAILED: u8 = 3;

/// Finds endless updates and false "synced" reports in controllers that manage Amazon RDS.
#[derive(Parser)]
#[command(
    name = "rds-sim",
    version,
    after_help = "Exit codes: 0 as expected, 1 not as expected, 2 bad input, 3 the surroundings failed."
)]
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

    #[command(hide = true)]
    Schema(Planned),
}

#[derive(clap::Args)]
struct Planned {
    #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
    rest: Vec<String>,
}

/// Runs the command that the process's arguments give.
pub fn main() -> ExitCode {
    let filter = EnvFilter::try_from_default_env().unwrap_or_else(|_| EnvFilter::new("warn"));
    tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_writer(io::stderr)
        .with_ansi(io::stderr().is_terminal())
        .init();

    let outcome = match Arguments::parse().command {
        Command::Run(options) => run::run(&options),
        Command::Serve(options) => serve::serve(&options).map(|()| true),
        Command::Controllers => list_controllers().map(|()| true),
        Command::Check(options) => check::check(&options),
        Command::Explore(options) => explore::explore(&options),
        Command::Schema(_) => Err(not_yet("the command `schema`")),
    };
    match outcome {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => UNEXPECTED.into(),
        Err(error) => {
            writeln!(io::stderr(), "error: {error}").ok();
            if matches!(error, Error::Input(_)) { BAD_INPUT } else { SURROUNDINGS_FAILED }.into()
        }
    }
}

fn not_yet(what: &str) -> Error {
    Error::Input(format!("{what} is not supported yet"))
}

/// A reader that has gone away, as `head` does, is no failure.
fn print(text: impl std::fmt::Display) -> Result<(), Error> {
    match write!(io::stdout(), "{text}") {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::Environment(format!("cannot write the result: {cause}")))
        }
        _ => Ok(()),
    }
}

fn list_controllers() -> Result<(), Error> {
    BUILT_IN.iter().try_for_each(|it| {
        print(format_args!("{}\n  {}\n  Leaves out: {}\n", it.name, it.models, it.leaves_out))
    })
}
