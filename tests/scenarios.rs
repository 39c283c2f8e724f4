//! One test for each file under `scenarios/`, named by its path. The reference also runs under chaos.

use std::process::ExitCode;

use rds_sim::{Subject, Suite};

fn main() -> Result<ExitCode, Box<dyn std::error::Error>> {
    // From the workspace's root, the paths in replay commands work as they are.
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))?;
    Ok(Suite::new("scenarios").with_chaos(Subject::built_in("reference")?).main())
}
