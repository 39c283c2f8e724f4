//! The `rds-sim` command.

/// Runs make and drop many small JSON values, which this does faster than the system's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    rds_sim::main()
}
