//! A controller's only access to the world: the Kubernetes API, RDS, the time and random numbers.

use std::pin::Pin;
use std::rc::Rc;
use std::time::Duration;

use fake_rds::{Reply, Request, Time};
use serde_json::Value;

use crate::event::Difference;
use crate::kinds::Kinds;
use crate::kube::{KubeError, KubeRequest, Object, ObjectRef, Verb};

/// A boxed future for the result of a call.
pub type Pending<'a, T> = Pin<Box<dyn Future<Output = T> + 'a>>;

/// The backend of a [`Context`]. The simulator has its own. Implement this to run a
/// [`Controller`](super::Controller) against real clients.
pub trait Ports {
    /// Calls the Kubernetes API.
    fn kube(&self, request: KubeRequest) -> Pending<'_, Result<Object, KubeError>>;
    /// Calls RDS.
    fn rds(&self, region: &str, request: Request) -> Pending<'_, Result<Reply, fake_rds::Error>>;
    /// Records a diff that the controller has found.
    fn report_diff(&self, differences: Vec<Difference>);
    /// The time.
    fn now(&self) -> Time;
    /// A random number.
    fn random(&self) -> u64;
}

/// One reconcile's access to the world.
pub struct Context {
    ports: Rc<dyn Ports>,
    region: Rc<str>,
    resync: Duration,
    /// With the fields that the scenario's CRDs add.
    pub(crate) kinds: Kinds,
}

impl Context {
    /// `region` and `resync` are the controller's defaults.
    pub fn new(ports: Rc<dyn Ports>, region: Rc<str>, resync: Duration) -> Self {
        Self { ports, region, resync, kinds: Kinds::default() }
    }

    /// Its backend, for a controller that wraps another and watches or changes its calls.
    pub fn ports(&self) -> Rc<dyn Ports> {
        self.ports.clone()
    }

    /// The Kubernetes API.
    pub fn kube(&self) -> Kube<'_> {
        Kube(&*self.ports)
    }

    /// RDS in one region.
    pub fn rds<'a>(&'a self, region: &'a str) -> RdsClient<'a> {
        RdsClient { ports: &*self.ports, region }
    }

    /// The region for objects that name none.
    pub fn region(&self) -> &str {
        &self.region
    }

    /// How long to wait before an object that is in sync is reconciled again.
    pub fn resync(&self) -> Duration {
        self.resync
    }

    /// Says that this reconcile found a diff, so that a report can name its fields. A controller
    /// that never calls this is still checked by its writes.
    pub fn report_diff(&self, differences: Vec<Difference>) {
        if !differences.is_empty() {
            self.ports.report_diff(differences);
        }
    }

    /// The time.
    pub fn now(&self) -> Time {
        self.ports.now()
    }

    /// A random number. In simulation it follows from the seed.
    pub fn random(&self) -> u64 {
        self.ports.random()
    }
}

/// The Kubernetes port. Writes return the stored object.
#[derive(Clone, Copy)]
pub struct Kube<'a>(&'a dyn Ports);

impl Kube<'_> {
    /// `None` if there is no such object.
    pub async fn get(self, object: &ObjectRef) -> Result<Option<Object>, KubeError> {
        match self.send(Verb::Get, object, Value::Null).await {
            Err(error) if error.is_not_found() => Ok(None),
            found => found.map(Some),
        }
    }

    /// The objects of a kind in one namespace, in order of name.
    pub async fn list(
        self,
        group: &str,
        kind: &str,
        namespace: &str,
    ) -> Result<Vec<Object>, KubeError> {
        self.list_within(&ObjectRef::new(group, kind, namespace, "")).await
    }

    pub(crate) async fn list_in_all_namespaces(
        self,
        group: &str,
        kind: &str,
    ) -> Result<Vec<Object>, KubeError> {
        self.list_within(&ObjectRef::exact(group, kind, "", "")).await
    }

    async fn list_within(self, scope: &ObjectRef) -> Result<Vec<Object>, KubeError> {
        let list = self.send(Verb::List, scope, Value::Null).await?;
        Ok(list["items"].as_array().into_iter().flatten().cloned().map(Object::from).collect())
    }

    /// Creates the object.
    pub async fn create(self, object: Value) -> Result<Object, KubeError> {
        self.send(Verb::Create, &ObjectRef::of(&object), object).await
    }

    /// Replaces all but the status. Needs the current `resourceVersion`.
    pub async fn update(self, object: Value) -> Result<Object, KubeError> {
        self.send(Verb::Update, &ObjectRef::of(&object), object).await
    }

    /// Replaces the status. Needs the current `resourceVersion`.
    pub async fn update_status(self, object: Value) -> Result<Object, KubeError> {
        self.send(Verb::UpdateStatus, &ObjectRef::of(&object), object).await
    }

    /// A JSON merge patch of all but the status.
    pub async fn patch(self, object: &ObjectRef, patch: Value) -> Result<Object, KubeError> {
        self.send(Verb::Patch, object, patch).await
    }

    /// A JSON merge patch of the form `{"status": ...}`.
    pub async fn patch_status(self, object: &ObjectRef, patch: Value) -> Result<Object, KubeError> {
        self.send(Verb::PatchStatus, object, patch).await
    }

    /// Deletes the object, or marks it if it has finalizers.
    pub async fn delete(self, object: &ObjectRef) -> Result<Object, KubeError> {
        self.send(Verb::Delete, object, Value::Null).await
    }

    async fn send(self, verb: Verb, object: &ObjectRef, body: Value) -> Result<Object, KubeError> {
        self.0.kube(KubeRequest::new(verb, object, body)).await
    }
}

/// The RDS port.
#[derive(Clone, Copy)]
pub struct RdsClient<'a> {
    ports: &'a dyn Ports,
    region: &'a str,
}

impl RdsClient<'_> {
    /// Calls an action. Input and reply use the API's own member names. As in an SDK, input that
    /// does not fit the API's model is refused without being sent.
    pub async fn call(
        self,
        action: &str,
        input: impl Into<Value>,
    ) -> Result<Reply, fake_rds::Error> {
        let request = Request::new(action, input.into())?;
        self.ports.rds(self.region, request).await
    }
}
