//! The `rds-sim` command. These tests live here because only this package can name its binary.

mod baseline;
mod bug_report;
mod cases;
mod check;
mod explore;
mod generate;
mod hostile_text;
mod limits;
mod manifests;
mod outputs;
mod partial;
mod plan;
mod repositories;
mod run;
mod serve;
mod users_files;
mod workspace;

use std::process::{Command, Output};

use serde_json::Value;

fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rds-sim"));
    command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/..")).args(arguments);
    command
}

fn rds_sim(arguments: &[&str]) -> Output {
    command(arguments).output().unwrap()
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

/// The first entry of the JSON result.
fn entry(arguments: &[&str]) -> Value {
    let output = rds_sim(&[arguments, &["--format=json"]].concat());
    let result = text(&output.stdout).parse::<Value>();
    result.unwrap_or_else(|_| panic!("{}", text(&output.stderr)))["results"][0].take()
}
