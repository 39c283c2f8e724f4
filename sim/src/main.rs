//! The `rds-sim` command.

fn main() -> std::process::ExitCode {
    rds_sim::main()
}
