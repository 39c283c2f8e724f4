//! A model of Crossplane's provider-aws. This file follows the managed reconciler's loop;
//! `external` has what a kind does against RDS.

mod external;
mod profile;

pub use profile::V0_17_0;
use profile::{KindProfile, Profile};
use serde_json::{Value, json};

use super::cloud::Description;
use super::secrets::{self, Details};
use super::{Action, Context, Controller, QueueSettings, ReconcileError};
use crate::json::Json;
use crate::kinds::{self, EXTERNAL_NAME, Kind, Project, requests};
use crate::kube::{Object, ObjectRef};

pub struct Crossplane {
    profile: &'static Profile,
}

struct Pass<'a> {
    context: &'a Context,
    kind: &'static Kind,
    profile: &'a KindProfile,
    object: Object,
    /// The status to be stored.
    status: Value,
}

impl Crossplane {
    pub fn new(profile: &'static Profile) -> Self {
        Self { profile }
    }
}

impl Controller for Crossplane {
    fn manages(&self, object: &ObjectRef) -> bool {
        kinds::of(object).is_some_and(|kind| kind.project == Project::Crossplane)
    }

    fn queue_settings(&self) -> QueueSettings {
        QueueSettings {
            generation_filter: false,
            ..QueueSettings::with_backoff_from_a_second_to_a_minute()
        }
    }

    async fn reconcile(
        &self,
        name: &ObjectRef,
        context: &Context,
    ) -> Result<Action, ReconcileError> {
        let (Some(kind), Some(object)) = (kinds::of(name), context.kube().get(name).await?) else {
            return Ok(Action::AwaitChange);
        };
        let status = object["status"].clone();
        let mut pass =
            Pass { context, kind, profile: &self.profile.kinds[kind.name], object, status };
        // `Synced` says only that the pass had no error.
        let outcome = pass.run(self.profile).await;
        match &outcome {
            Ok(Action::AwaitChange) => return outcome,
            Ok(_) => pass.set_condition("Synced", true, "ReconcileSuccess", ""),
            Err(cause) => pass.set_condition("Synced", false, "ReconcileError", &cause.to_string()),
        }
        let mut whole = pass.object.to_json();
        whole["status"] = pass.status;
        context.kube().update_status(whole).await?;
        outcome
    }
}

impl Pass<'_> {
    async fn run(&mut self, profile: &Profile) -> Result<Action, ReconcileError> {
        self.initialise(profile).await?;
        let observed = self.observe().await?;
        let is_up_to_date = match &observed {
            Some(observed) => self.is_up_to_date(observed).await?,
            None => false,
        };
        if self.object.is_deleting() {
            return self.finalize(observed).await;
        }
        self.publish(observed.as_ref().map(secrets::endpoint_details).unwrap_or_default()).await?;
        self.set_finalizer(true).await?;

        let Some(observed) = observed else {
            self.set_readiness("Creating");
            self.publish(self.create().await?).await?;
            return Ok(Action::Backoff);
        };
        if !is_up_to_date {
            self.publish(self.update(&observed).await?).await?;
        }
        Ok(Action::Requeue(self.context.resync()))
    }

    /// Writes the whole object, so it can conflict.
    async fn store(&mut self, changes: &Value) -> Result<(), ReconcileError> {
        let mut whole = self.object.to_json();
        json_patch::merge(&mut whole, changes);
        self.object = self.context.kube().update(whole).await?;
        Ok(())
    }

    async fn initialise(&mut self, profile: &Profile) -> Result<(), ReconcileError> {
        let name = self.object.text("metadata.name").to_owned();
        if self.object.at("spec.providerConfigRef").is_null() {
            self.store(&json!({"spec": {"providerConfigRef": {"name": "default"}}})).await?;
        }
        if self.object.annotation(EXTERNAL_NAME).is_none_or(str::is_empty) {
            self.store(&json!({"metadata": {"annotations": {EXTERNAL_NAME: name}}})).await?;
        }
        if profile.default_tags {
            let mut tags = self.kind.tags(&self.object);
            let kind = format!("{}.{}", self.kind.name, self.kind.group).to_lowercase();
            let config = self.object.text("spec.providerConfigRef.name").to_owned();
            let defaults = [
                ("crossplane-kind", kind),
                ("crossplane-name", name),
                ("crossplane-providerconfig", config),
            ];
            tags.extend(defaults.map(|(key, value)| (key.to_owned(), value)));
            self.store(&self.kind.with_spec(json!({"tags": requests::spec_tag_list(&tags)})))
                .await?;
        }
        Ok(())
    }

    /// Unlike ACK, this waits until the resource is gone.
    async fn finalize(&mut self, observed: Option<Description>) -> Result<Action, ReconcileError> {
        match observed.filter(|_| !self.kind.retains(&self.object, None)) {
            Some(observed) => {
                self.set_readiness("Deleting");
                self.delete(&observed).await.map(|()| Action::Backoff)
            }
            None => self.set_finalizer(false).await.map(|()| Action::AwaitChange),
        }
    }

    async fn set_finalizer(&mut self, is_present: bool) -> Result<(), ReconcileError> {
        let ours = self.kind.finalizer.as_str();
        if self.object.finalizers().any(|found| found == ours) == is_present {
            return Ok(());
        }
        let others = self.object.finalizers().filter(|found| *found != ours);
        let finalizers: Vec<_> = others.chain(is_present.then_some(ours)).collect();
        self.store(&json!({"metadata": {"finalizers": finalizers}})).await
    }

    async fn publish(&self, details: Details) -> Result<(), ReconcileError> {
        if let Some(secret) = self.kind.connection_secret(&self.object) {
            secrets::publish(self.context, &secret, &details).await?;
        }
        Ok(())
    }

    fn set_readiness(&mut self, reason: &str) {
        self.set_condition("Ready", reason == "Available", reason, "");
    }

    /// A condition that says the same as before keeps its time, so the write wakes no one.
    fn set_condition(&mut self, name: &str, holds: bool, reason: &str, message: &str) {
        let mut conditions = self.status.items("conditions").to_vec();
        let status = if holds { "True" } else { "False" };
        let at = conditions.iter().position(|found| found["type"] == name);
        let says = |found: &Value| {
            ["status", "reason", "message"].map(|key| found.text(key)) == [status, reason, message]
        };
        if at.is_some_and(|at| says(&conditions[at])) {
            return;
        }
        let since = self.context.now().to_string();
        let message = Some(message).filter(|message| !message.is_empty());
        let condition = json!({"type": name, "status": status, "reason": reason, "message": message, "lastTransitionTime": since});
        match at {
            Some(at) => conditions[at] = condition,
            None => conditions.push(condition),
        }
        self.status["conditions"] = conditions.into();
    }
}
