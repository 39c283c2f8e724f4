//! `rds-sim serve`.

use std::io::{self, Write};
use std::net::{SocketAddr, ToSocketAddrs};
use std::path::PathBuf;

use fake_rds::{Clock, Rds, Server, Start, StateFile, StateFileError, Time};
use tokio::signal::unix::{SignalKind, signal};

use super::terminal::print;
use crate::base::error::Error;

#[derive(clap::Args)]
pub struct ServeOptions {
    /// The address to listen on; port 0 picks a free one
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:4566")]
    listen: String,
    /// Decides ids, windows, durations and the order of lists
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// A speed such as 1x, 60x or 60x,hold=45s, or `manual`, or `instant`
    #[arg(long, value_name = "MODE", default_value = "60x")]
    clock: Clock,
    /// Where the clock starts: `now`, or a time such as 2026-06-01T09:30:00Z [default: now, or
    /// 2026-06-01 on a manual clock]
    #[arg(long, value_name = "TIME")]
    start: Option<Start>,
    /// Keep the state in this file across restarts. An existing file brings its own seed and clock
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
}

impl ServeOptions {
    /// A manual clock is for tests that want the same times on every run.
    fn start(&self) -> Start {
        let usual = if self.clock == Clock::Manual { Start::At(Time::START) } else { Start::Now };
        self.start.unwrap_or(usual)
    }
}

pub fn serve(options: &ServeOptions) -> Result<(), Error> {
    let listen = &options.listen;
    let addresses: Vec<_> = listen
        .to_socket_addrs()
        .map_err(|cause| Error::input(format!("--listen {listen}: {cause}")))?
        .collect();

    let new = Rds::starting_at(options.seed, options.start().time());
    let (state_file, mut rds) = match &options.state {
        Some(path) => {
            let (file, rds) = StateFile::open_or(path, new).map_err(state_file_error)?;
            (Some(file), rds)
        }
        None => (None, new),
    };
    // A file's clock moves on to a start that was asked for, and never back.
    if let Some(start) = options.start {
        rds.advance_to(start.time());
    }

    let failed = |cause: io::Error| Error::cannot(format!("serve on {listen}"), cause);
    // Every call takes the same lock, so more threads would only wake each other.
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(failed)?;
    runtime.block_on(async {
        let server = Server::bind(&addresses[..], rds, options.clock).await.map_err(failed)?;
        let mut server = server.reset_to(options.start());
        if let Some(file) = state_file {
            server = server.save_to(file);
        }
        let address = server.address();
        warn_unless_loopback(address);

        // Whoever reads the address may send a signal at once, so the handlers come first.
        let stop = stop_signal().map_err(failed)?;
        print(format_args!("listening on http://{address}\n"))?;
        server.run_until(stop).await.map_err(failed)
    })
}

fn warn_unless_loopback(address: SocketAddr) {
    if !address.ip().is_loopback() {
        let warning = "there is no authentication: anyone who can reach it can use the fake";
        writeln!(io::stderr(), "warning: {address} is not on loopback, and {warning}").ok();
    }
}

/// Catches SIGINT and SIGTERM from now on. The future ends at the first of them.
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

fn state_file_error(cause: StateFileError) -> Error {
    match cause {
        StateFileError::Refused(..) => Error::input(format!("{cause}. It was left as it is")),
        _ => Error::environment(cause),
    }
}
