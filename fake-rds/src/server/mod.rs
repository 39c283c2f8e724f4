//! Serves the fake over HTTP.

mod api;
mod clock;
mod control;

use std::io;
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::Router;
use axum::serve::ListenerExt;
pub use clock::Clock;
use clock::Pacer;
use tokio::net::{TcpListener, ToSocketAddrs};

use crate::error::Error;
use crate::rds::{Rds, Reply};
use crate::request::Request;

type Answer = Pin<Box<dyn Future<Output = Result<Reply, Error>> + Send>>;
type Interceptor = Box<dyn Fn(&str, Request) -> Answer + Send + Sync>;

/// A fake that a server and its owner both use.
#[derive(Clone, Debug)]
pub struct SharedRds(Arc<Mutex<Rds>>);

impl SharedRds {
    /// Requests wait while the guard is held.
    pub fn lock(&self) -> MutexGuard<'_, Rds> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl From<Rds> for SharedRds {
    fn from(rds: Rds) -> Self {
        Self(Arc::new(Mutex::new(rds)))
    }
}

struct App {
    rds: SharedRds,
    pacer: Pacer,
    requests: AtomicU64,
    interceptor: Option<Interceptor>,
}

impl App {
    /// The fake, with its clock brought up to date.
    fn rds(&self) -> MutexGuard<'_, Rds> {
        let mut rds = self.rds.lock();
        self.pacer.catch_up(&mut rds);
        rds
    }
}

/// The RDS Query API and STS `GetCallerIdentity`, for any credentials.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    app: App,
}

impl Server {
    /// Takes the address. Port 0 picks a free one.
    pub async fn bind(
        address: impl ToSocketAddrs,
        rds: impl Into<SharedRds>,
        clock: Clock,
    ) -> io::Result<Self> {
        let listener = TcpListener::bind(address).await?;
        let app = App {
            rds: rds.into(),
            pacer: Pacer::new(clock),
            requests: AtomicU64::new(0),
            interceptor: None,
        };
        Ok(Self { address: listener.local_addr()?, listener, app })
    }

    /// Hands each well-formed RDS call, with its region, to `answer` in place of the fake. So its
    /// owner can watch, delay or refuse calls.
    pub fn intercept<F>(
        mut self,
        answer: impl Fn(&str, Request) -> F + Send + Sync + 'static,
    ) -> Self
    where
        F: Future<Output = Result<Reply, Error>> + Send + 'static,
    {
        self.app.interceptor =
            Some(Box::new(move |region, request| Box::pin(answer(region, request))));
        self
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Accepts connections until the future is dropped.
    pub async fn run(self) -> io::Result<()> {
        let routes = Router::new().nest("/_fake", control::routes()).fallback(api::answer);
        let listener = self.listener.tap_io(|stream| drop(stream.set_nodelay(true)));
        axum::serve(listener, routes.with_state(Arc::new(self.app))).await
    }
}
