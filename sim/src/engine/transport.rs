//! How calls reach the fake RDS.

use std::io;

use fake_rds::{Client, Clock, Rds, Reply, Request, Server, SharedRds, Time};
use tokio::runtime::{Builder, Runtime};

use crate::error::Error;
use crate::event::{Actor, Event, RdsCall};

/// How the simulator calls the fake RDS. The trace is the same either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Transport {
    /// In memory.
    #[default]
    Direct,
    /// Through its HTTP server, on loopback.
    Http,
}

/// A fake RDS and the way to it. One serves many runs in turn.
pub struct Cloud {
    pub rds: SharedRds,
    loopback: Option<(Client, Runtime)>,
}

fn broken(cause: io::Error) -> Error {
    Error::Environment(format!("the fake's server on loopback failed: {cause}"))
}

impl Cloud {
    pub fn new(transport: Transport) -> Result<Self, Error> {
        let rds = SharedRds::from(Rds::new(0));
        let connect = || {
            let runtime = Builder::new_current_thread().enable_all().build()?;
            let server =
                runtime.block_on(Server::bind("127.0.0.1:0", rds.clone(), Clock::Manual))?;
            let address = server.address();
            runtime.spawn(server.run());
            Ok((runtime.block_on(Client::connect(address))?, runtime))
        };
        let loopback = (transport == Transport::Http).then(connect).transpose().map_err(broken)?;
        Ok(Self { rds, loopback })
    }

    pub fn reset(&self, seed: u64) {
        let mut rds = self.rds.lock();
        *rds = Rds::new(seed);
        rds.take_changes();
    }

    /// Returns the outcome, and the call as an event.
    pub fn call(
        &mut self,
        by: Actor,
        region: String,
        request: Request,
    ) -> Result<(Result<Reply, fake_rds::Error>, RdsCall), Error> {
        let outcome = match &mut self.loopback {
            Some((client, runtime)) => {
                runtime.block_on(client.call(&region, &request)).map_err(broken)?
            }
            None => self.rds.lock().call(&region, &request),
        };
        let (changes, error) = (self.rds.lock().take_changes(), outcome.as_ref().err().cloned());
        Ok((outcome, RdsCall { by, region, request, error, changes }))
    }

    /// Moves the fake's clock towards `time`, but stops at the first thing that RDS does by itself.
    /// Returns the time that it reached, and whether it stopped for that reason.
    pub fn move_towards(&self, time: Time, events: &mut Vec<Event>) -> (Time, bool) {
        let mut rds = self.rds.lock();
        let transition = rds.next_event().filter(|at| *at <= time);
        rds.advance_to(transition.unwrap_or(time));
        events.extend(rds.take_changes().into_iter().map(Event::Transition));
        (rds.now(), transition.is_some())
    }
}
