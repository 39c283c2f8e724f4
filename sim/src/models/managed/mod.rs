//! What crossplane-runtime's managed reconciler does in Kubernetes, whichever provider uses it.

mod creation;
mod references;

use serde_json::{Value, json};

pub use self::creation::UNWATCHED_ANNOTATIONS;
use crate::base::json::{Fields, Json};
use crate::controller::{Action, Context, ReconcileError};
use crate::kinds::Kind;
use crate::kube::{Object, ObjectRef};
use crate::models::rds::ResourceClient;
use crate::models::secrets;

/// One reconcile of one object.
pub struct ManagedReconcile<'a, Runtime, Profile> {
    pub context: &'a Context,
    pub kind: &'static Kind,
    /// For the keys that hold for every kind.
    pub runtime: &'a Runtime,
    pub profile: &'a Profile,
    pub name: &'a ObjectRef,
    /// As it was last read or written.
    pub object: Object,
    /// `forProvider` in memory. It is late-initialised even if the policies forbid storing that.
    pub spec: Fields,
    /// The status to be stored.
    pub status: Value,
}

/// The reason of the `Ready` condition.
#[derive(Clone, Copy)]
pub enum Readiness {
    Available,
    Creating,
    Deleting,
    Unavailable,
}

/// How a reconcile ends, if not with an error that is retried.
pub enum Completion {
    Synced(Action),
    /// `Synced` is false with this reason and message. Only an edit starts another reconcile.
    Halted {
        reason: &'static str,
        message: &'static str,
    },
    /// The finalizer is gone, so there is no status to store.
    Released,
}

impl<'a, Runtime, Profile> ManagedReconcile<'a, Runtime, Profile> {
    pub fn new(
        context: &'a Context,
        kind: &'static Kind,
        name: &'a ObjectRef,
        object: Object,
        runtime: &'a Runtime,
        profile: &'a Profile,
    ) -> Self {
        let status = object["status"].clone();
        Self { context, kind, runtime, profile, name, object, spec: Fields::new(), status }
    }

    /// Stores the status. `Synced` says only that the reconcile had no error.
    pub async fn finish(
        mut self,
        completion: Result<Completion, ReconcileError>,
    ) -> Result<Action, ReconcileError> {
        let result = match completion {
            Ok(Completion::Released) => return Ok(Action::AwaitChange),
            Ok(Completion::Synced(action)) => {
                self.set_condition("Synced", "True", "ReconcileSuccess", "");
                Ok(action)
            }
            Ok(Completion::Halted { reason, message }) => {
                self.set_condition("Synced", "False", reason, message);
                Ok(Action::AwaitChange)
            }
            Err(cause) => {
                self.set_condition("Synced", "False", "ReconcileError", &cause.to_string());
                Err(cause)
            }
        };
        self.store_status().await?;
        result
    }

    pub async fn release(&mut self) -> Result<Completion, ReconcileError> {
        self.remove_finalizer().await?;
        Ok(Completion::Released)
    }

    /// The tags that say which object a resource is for.
    pub fn own_tags(&self) -> [(String, String); 3] {
        let kind = format!("{}.{}", self.kind.name, self.kind.group).to_lowercase();
        let provider_config = self.object.text("spec.providerConfigRef.name");
        [("kind", kind.as_str()), ("name", self.name.name()), ("providerconfig", provider_config)]
            .map(|(key, value)| (format!("crossplane-{key}"), value.to_owned()))
    }

    pub fn rds(&self) -> ResourceClient<'_> {
        ResourceClient::new(self.context.rds(self.region()), self.kind)
    }

    pub fn region(&self) -> &str {
        self.kind.conventions.region(&self.object, None).unwrap_or(self.context.region())
    }

    /// The name of the resource in RDS.
    pub fn external_name(&self) -> String {
        self.kind.identifier(&self.object).unwrap_or_default()
    }

    pub fn orphans_resource(&self) -> bool {
        self.kind.conventions.retains(&self.object, None)
    }

    /// Writes the whole object with the changes merged in, so it can conflict.
    pub async fn store(&mut self, changes: &Value) -> Result<(), ReconcileError> {
        let mut object = self.object.to_json();
        json_patch::merge(&mut object, changes);
        self.object = self.context.kube().update(object).await?;
        Ok(())
    }

    async fn store_status(self) -> Result<(), ReconcileError> {
        let mut object = self.object.to_json();
        object["status"] = self.status;
        self.context.kube().update_status(object).await?;
        Ok(())
    }

    pub async fn add_finalizer(&mut self) -> Result<(), ReconcileError> {
        if self.has_finalizer() {
            return Ok(());
        }
        let mut finalizers: Vec<_> = self.object.finalizers().collect();
        finalizers.push(&self.kind.finalizer);
        self.store(&json!({"metadata": {"finalizers": finalizers}})).await
    }

    async fn remove_finalizer(&mut self) -> Result<(), ReconcileError> {
        if !self.has_finalizer() {
            return Ok(());
        }
        let mut finalizers: Vec<_> = self.object.finalizers().collect();
        finalizers.retain(|finalizer| *finalizer != self.kind.finalizer);
        self.store(&json!({"metadata": {"finalizers": finalizers}})).await
    }

    fn has_finalizer(&self) -> bool {
        self.kind.has_finalizer(&self.object)
    }

    /// Adds the details to the connection Secret, if the object names one.
    pub async fn publish(&self, details: &[(&str, String)]) -> Result<(), ReconcileError> {
        if let Some(secret) = self.kind.conventions.connection_secret(&self.object) {
            secrets::publish(self.context, &secret, details).await?;
        }
        Ok(())
    }

    pub fn set_readiness(&mut self, readiness: Readiness) {
        match readiness {
            Readiness::Available => self.set_condition("Ready", "True", "Available", ""),
            Readiness::Creating => self.set_condition("Ready", "False", "Creating", ""),
            Readiness::Deleting => self.set_condition("Ready", "False", "Deleting", ""),
            Readiness::Unavailable => self.set_condition("Ready", "False", "Unavailable", ""),
        }
    }

    /// An unchanged condition keeps its time, so that the write causes no watch event.
    pub fn set_condition(&mut self, name: &str, status: &str, reason: &str, message: &str) {
        let stored = self.status.items("conditions");
        let index = stored.iter().position(|condition| condition["type"] == name);
        if let Some(index) = index
            && stored[index].text("status") == status
            && stored[index].text("reason") == reason
            && stored[index].text("message") == message
        {
            return;
        }

        let message = if message.is_empty() { None } else { Some(message) };
        let condition = json!({
            "type": name,
            "status": status,
            "reason": reason,
            "message": message,
            "lastTransitionTime": self.context.now().to_string(),
        });
        let mut conditions = stored.to_vec();
        match index {
            Some(index) => conditions[index] = condition,
            None => conditions.push(condition),
        }
        self.status["conditions"] = conditions.into();
    }
}
