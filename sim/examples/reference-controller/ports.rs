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
    pub pass: ObjectRef,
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
    for (key, value) in
        [("kind", object.kind()), ("namespace", object.namespace()), ("name", object.name())]
    {
        values[key] = value.into();
    }
    std::io::stderr().write_all(format!("-\t{level}\t{message}\t{values}\n").as_bytes()).ok();
}

impl RealPorts {
    async fn call_kube(
        &self,
        KubeRequest { verb, object, body, .. }: KubeRequest,
    ) -> Result<Object, KubeError> {
        let (api, name) =
            (api_for(&self.kube, object.group(), object.kind(), object.namespace()), object.name());
        let stored = match verb {
            Verb::Get => api.get(name).await,
            Verb::Patch => api.patch(name, &Default::default(), &Patch::Merge(body)).await,
            Verb::PatchStatus => {
                api.patch_status(name, &Default::default(), &Patch::Merge(body)).await
            }
            other => {
                return Err(KubeError::new(
                    "MethodNotAllowed",
                    format!("ACK's kinds need no {other:?}"),
                ));
            }
        };
        if self.is_verbose && verb == Verb::Get && object == self.pass && stored.is_ok() {
            log("DEBUG", &self.pass, "reconciling", json!({}));
        }
        stored.map(|stored| json!(stored).into()).map_err(|error| match error {
            kube::Error::Api(status) => KubeError::new(&status.reason, status.message),
            other => KubeError::new("ServiceUnavailable", other.to_string()),
        })
    }
}

impl Ports for RealPorts {
    fn kube(&self, request: KubeRequest) -> Pending<'_, Result<Object, KubeError>> {
        Box::pin(self.call_kube(request))
    }

    fn rds(&self, region: &str, request: Request) -> Pending<'_, Result<Reply, fake_rds::Error>> {
        let region = region.to_owned();
        Box::pin(async move {
            let outcome =
                async { Client::connect(self.rds).await?.call(&region, &request).await }.await;
            outcome
                .map_err(|cause| fake_rds::Error::new("ServiceUnavailable", cause.to_string()))?
        })
    }

    fn report_diff(&self, differences: Vec<Difference>) {
        let entry = |it: &Difference| json!({"Path": {"Parts": Vec::from_iter(it.field.split('.'))}, "A": it.wanted, "B": it.actual});
        let diff: Value = differences.iter().map(entry).collect();
        log("INFO", &self.pass, "desired resource state has changed", json!({"diff": diff}));
    }

    /// It only stamps conditions.
    fn now(&self) -> Time {
        Time::START
    }

    fn random(&self) -> u64 {
        unreachable!("only Crossplane's kinds have passwords made up for them")
    }
}
