//! `rds-sim serve`.

use std::io;
use std::net::ToSocketAddrs;
use std::path::PathBuf;

use fake_rds::{Clock, Rds, Server};

use super::{not_yet, print};
use crate::error::Error;

#[derive(clap::Args)]
pub struct Options {
    /// The address to listen on; port 0 picks a free one
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:4566")]
    listen: String,
    /// Decides ids, windows, durations and the order of lists
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// A speed such as 1x or 60x, `manual`, or `instant`
    #[arg(long, value_name = "MODE", default_value = "60x")]
    clock: Clock,
    #[arg(long, hide = true)]
    state: Option<PathBuf>,
}

pub fn serve(options: &Options) -> Result<(), Error> {
    if options.state.is_some() {
        return Err(not_yet("the option `--state`"));
    }
    let listen = &options.listen;
    let addresses: Vec<_> = listen
        .to_socket_addrs()
        .map_err(|cause| Error::Input(format!("--listen {listen}: {cause}")))?
        .collect();
    let failed =
        |cause: io::Error| Error::Environment(format!("cannot serve on {listen}: {cause}"));
    tokio::runtime::Runtime::new().map_err(failed)?.block_on(async {
        let server = Server::bind(&addresses[..], Rds::new(options.seed), options.clock)
            .await
            .map_err(failed)?;
        if !server.address().ip().is_loopback() {
            tracing::warn!(
                "there is no authentication: anyone who can reach {} can use the fake",
                server.address()
            );
        }
        print(format_args!("listening on http://{}\n", server.address()))?;
        tokio::select! {
            served = server.run() => served.map_err(failed),
            interrupted = tokio::signal::ctrl_c() => interrupted.map_err(failed),
        }
    })
}
