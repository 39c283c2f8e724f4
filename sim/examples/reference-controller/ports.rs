//! The reconciler's two ports, on real clients.

use std::io::Write;
use std::net::SocketAddr;

use kube::api::{Api, ApiResource, DynamicObject, GroupVersionKind, Patch};
use rds_sim::fake_rds::{self, Client, Reply, Request, Time};
use rds_sim::{Difference, KubeError, KubeRequest, Object, ObjectRef, Pending, Ports, Verb};
use serde_json::{Value, json};

pub struct RealPorts {
    pub kube: kube::Client,
    pub rds: SocketAddr,
    /// The object that is being reconciled, which log lines name.
    pub reconciled: ObjectRef,
    pub is_verbose: bool,
}

/// An empty namespace stands for all of them.
pub fn api_for(
    client: &kube::Client,
    group: &str,
    kind: &str,
    namespace: &str,
) -> Api<DynamicObject> {
    let version = if group.is_empty() { "v1" } else { "v1alpha1" };
    let resource = ApiResource::from_gvk(&GroupVersionKind::gvk(group, version, kind));
    match namespace {
        "" => Api::all_with(client.clone(), &resource),
        namespace => Api::namespaced_with(client.clone(), namespace, &resource),
    }
}

/// One line, in the form of ACK's development log.
pub fn log(level: &str, object: &ObjectRef, message: &str, mut values: Value) {
    values["kind"] = object.kind().into();
    values["namespace"] = object.namespace().into();
    values["name"] = object.name().into();

    let line = format!("-\t{level}\t{message}\t{values}\n");
    std::io::stderr().write_all(line.as_bytes()).ok();
}

/// A difference as ACK logs it.
fn log_entry(difference: &Difference) -> Value {
    let parts: Vec<_> = difference.field.split('.').collect();
    json!({"Path": {"Parts": parts}, "A": difference.wanted, "B": difference.actual})
}

impl RealPorts {
    async fn call_kube(&self, request: KubeRequest) -> Result<Object, KubeError> {
        let KubeRequest { verb, object, body, .. } = request;
        let api = api_for(&self.kube, object.group(), object.kind(), object.namespace());
        let name = object.name();

        let response = match verb {
            Verb::Get => api.get(name).await,
            Verb::List => {
                let list = api.list(&Default::default()).await.map_err(refusal)?;
                return Ok(json!(list).into());
            }
            Verb::Patch => api.patch(name, &Default::default(), &Patch::Merge(body)).await,
            Verb::PatchStatus => {
                api.patch_status(name, &Default::default(), &Patch::Merge(body)).await
            }
            other => {
                let message = format!("ACK's kinds need no {other:?}");
                return Err(KubeError::new("MethodNotAllowed", message));
            }
        };
        let stored = response.map_err(refusal)?;

        if self.is_verbose && verb == Verb::Get && object == self.reconciled {
            log("DEBUG", &self.reconciled, "reconciling", json!({}));
        }
        Ok(json!(stored).into())
    }

    async fn call_rds(&self, region: String, request: Request) -> Result<Reply, fake_rds::Error> {
        let mut client = Client::connect(self.rds).await.map_err(unavailable)?;
        client.call(&region, &request).await.map_err(unavailable)?
    }
}

fn refusal(error: kube::Error) -> KubeError {
    match error {
        kube::Error::Api(status) => KubeError::new(&status.reason, status.message),
        other => KubeError::new("ServiceUnavailable", other.to_string()),
    }
}

/// A failure to reach RDS at all.
fn unavailable(cause: impl ToString) -> fake_rds::Error {
    fake_rds::Error::new("ServiceUnavailable", cause.to_string())
}

impl Ports for RealPorts {
    fn kube(&self, request: KubeRequest) -> Pending<'_, Result<Object, KubeError>> {
        Box::pin(self.call_kube(request))
    }

    fn rds(&self, region: &str, request: Request) -> Pending<'_, Result<Reply, fake_rds::Error>> {
        Box::pin(self.call_rds(region.to_owned(), request))
    }

    fn report_diff(&self, differences: Vec<Difference>) {
        let diff: Value = differences.iter().map(log_entry).collect();
        log("INFO", &self.reconciled, "desired resource state has changed", json!({"diff": diff}));
    }

    fn now(&self) -> Time {
        fake_rds::Start::Now.time()
    }

    fn random(&self) -> u64 {
        unreachable!("only Crossplane's kinds have passwords made up for them")
    }
}
