//! The reference reconciler as a program of its own, on the `kube` crate and the fake's HTTP
//! endpoint. It takes ACK's flags and writes ACK's log, so `rds-sim run --exec` can drive it.
//! It cannot sign requests, and refuses any endpoint that is not on loopback.

mod ports;

use std::collections::BTreeMap;
use std::error::Error;
use std::net::SocketAddr;
use std::rc::Rc;
use std::time::Duration;

use futures_util::future::try_join_all;
use futures_util::{StreamExt, TryStreamExt};
use kube::api::{DynamicObject, ListParams, WatchEvent, WatchParams};
use ports::{RealPorts, api_for, log};
use rds_sim::{Action, Context, Controller, ObjectRef, Reference};
use serde_json::json;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

const GROUP: &str = "rds.services.k8s.aws";
const KINDS: [&str; 5] =
    ["DBInstance", "DBCluster", "DBParameterGroup", "DBClusterParameterGroup", "DBSubnetGroup"];

type Failure = Box<dyn Error>;

struct Program {
    kube: kube::Client,
    rds: SocketAddr,
    region: Rc<str>,
    resync: Duration,
    is_verbose: bool,
    reference: Reference,
}

/// The last `--name=value` among the arguments.
fn flag(name: &str) -> Result<String, Failure> {
    let prefix = format!("--{name}=");
    let value =
        std::env::args().rev().find_map(|word| word.strip_prefix(&prefix).map(str::to_owned));
    Ok(value.ok_or_else(|| format!("{prefix} is required"))?)
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Failure> {
    let rds: SocketAddr = flag("aws-endpoint-url")?.trim_start_matches("http://").parse()?;
    let kubeconfig = kube::config::Kubeconfig::from_env()?.ok_or("KUBECONFIG is required")?;
    let config = kube::Config::from_custom_kubeconfig(kubeconfig, &Default::default()).await?;
    if !rds.ip().is_loopback() || config.cluster_url.host() != Some("127.0.0.1") {
        return Err("both endpoints must be on loopback".into());
    }
    let program = Program {
        kube: config.try_into()?,
        rds,
        region: flag("aws-region")?.into(),
        resync: Duration::from_secs(flag("reconcile-default-resync-seconds")?.parse()?),
        is_verbose: flag("log-level")? == "debug",
        reference: Reference::default(),
    };
    try_join_all(KINDS.map(|kind| program.manage(kind))).await.map(drop)
}

impl Program {
    /// One worker for the kind, which takes its objects in order.
    async fn manage(&self, kind: &str) -> Result<(), Failure> {
        let (queue, mut waiting) = unbounded_channel();
        let work = async {
            let (mut failures, mut timers) = (BTreeMap::new(), BTreeMap::new());
            while let Some(name) = waiting.recv().await {
                let delay = self.pass(&name, failures.entry(name.clone()).or_default()).await;
                let (queue, later) = (queue.clone(), name.clone());
                let timer = tokio::spawn(async move {
                    tokio::time::sleep(delay?).await;
                    queue.send(later).ok()
                });
                timers.insert(name, timer).inspect(|earlier| earlier.abort());
            }
            Ok(())
        };
        tokio::try_join!(self.watch(kind, &queue), work).map(drop)
    }

    /// Queues each object that appears, goes, or changes its generation.
    async fn watch(&self, kind: &str, queue: &UnboundedSender<ObjectRef>) -> Result<(), Failure> {
        let api = api_for(&self.kube, GROUP, kind, "");
        let mut generations = BTreeMap::new();
        let mut notice = |object: DynamicObject, is_gone: bool| {
            let (namespace, name) = (
                object.metadata.namespace.unwrap_or_default(),
                object.metadata.name.unwrap_or_default(),
            );
            let (name, generation) = (
                ObjectRef::new(GROUP, kind, &namespace, &name),
                object.metadata.generation.filter(|_| !is_gone),
            );
            if generations.insert(name.clone(), generation) != Some(generation) {
                queue.send(name).ok();
            }
        };
        let listed = api.list(&ListParams::default()).await?;
        let version = listed.metadata.resource_version.unwrap_or_default();
        listed.items.into_iter().for_each(|object| notice(object, false));
        let mut events = api.watch(&WatchParams::default(), &version).await?.boxed_local();
        while let Some(event) = events.try_next().await? {
            match event {
                WatchEvent::Added(object) | WatchEvent::Modified(object) => notice(object, false),
                WatchEvent::Deleted(object) => notice(object, true),
                WatchEvent::Bookmark(_) | WatchEvent::Error(_) => {}
            }
        }
        Err(format!("the watch on {kind} ended").into())
    }

    /// Returns the delay until the next pass, if it wants one.
    async fn pass(&self, name: &ObjectRef, failures: &mut u32) -> Option<Duration> {
        let ports = RealPorts {
            kube: self.kube.clone(),
            rds: self.rds,
            pass: name.clone(),
            is_verbose: self.is_verbose,
        };
        let context = Context::new(Rc::new(ports), self.region.clone(), self.resync);
        let delay = match self.reference.reconcile(name, &context).await {
            Ok(Action::AwaitChange) => None,
            Ok(Action::Requeue(delay)) => Some(delay),
            _ => {
                *failures += 1;
                return self.announce(name, self.reference.queue_settings().backoff(*failures - 1));
            }
        };
        *failures = 0;
        self.announce(name, delay?)
    }

    fn announce(&self, name: &ObjectRef, delay: Duration) -> Option<Duration> {
        if self.is_verbose {
            log("DEBUG", name, "requeueing", json!({"after": format!("{}ms", delay.as_millis())}));
        }
        Some(delay)
    }
}
