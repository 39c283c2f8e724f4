//! One test for each file under `scenarios/`, named by its path. The reference also runs under chaos.

use std::path::Path;
use std::process::ExitCode;

use libtest_mimic::{Arguments, Failed, Trial};
use rds_sim::{Outcome, Runner, Scenario, Subject};

fn expect_ok(outcome: Outcome) -> Result<(), Failed> {
    if outcome.ok { Ok(()) } else { Err(outcome.into()) }
}

fn run(file: &Path) -> Result<(), Failed> {
    let scenario = Scenario::load(file)?;
    for subject in scenario.subjects()? {
        expect_ok(Runner::new().run(&scenario, &subject)?)?;
    }
    expect_ok(Runner::new().chaos().run(&scenario, &Subject::built_in("reference")?)?)
}

fn main() -> Result<ExitCode, Box<dyn std::error::Error>> {
    // From the workspace's root, the paths in replay commands work as they are.
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))?;
    let trial = |file: std::path::PathBuf| {
        let name = file.with_extension("");
        let parts: Vec<_> = name.iter().skip(1).map(|part| part.to_string_lossy()).collect();
        Trial::test(parts.join("::"), move || run(&file))
    };
    let trials = Scenario::find("scenarios")?.into_iter().map(trial).collect();
    Ok(libtest_mimic::run(&Arguments::from_args(), trials).exit_code())
}
