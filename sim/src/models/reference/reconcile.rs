//! The state that the steps of one reconcile share.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::time::Duration;

use fake_rds::ResourceId;
use serde_json::{Value, json};

use super::status::PublishedStatus;
use super::update::SentModify;
use super::{SHORT_DELAY, Stop};
use crate::controller::Context;
use crate::kinds::Kind;
use crate::kube::{Object, ObjectRef};
use crate::models::description::Description;
use crate::models::rds::ResourceClient;

/// One reconcile of one object.
pub struct ReferenceReconcile<'a> {
    pub context: &'a Context,
    pub kind: &'static Kind,
    pub name: &'a ObjectRef,
    /// As it was last read or written.
    pub object: Object,
    pub resource: ResourceId,
    /// The description that the status is made from.
    pub observed: Option<Description>,
    /// The messages for the advisory condition.
    pub advice: Vec<String>,
    /// From the previous reconcile of this object.
    pub last_status: Option<PublishedStatus>,
    pub sent_modifies: &'a RefCell<BTreeMap<ObjectRef, SentModify>>,
    pub departed_makers: &'a RefCell<BTreeMap<ObjectRef, String>>,
}

impl ReferenceReconcile<'_> {
    pub fn rds(&self) -> ResourceClient<'_> {
        ResourceClient::new(self.context.rds(self.region()), self.kind)
    }

    /// Where its calls go.
    pub fn region(&self) -> &str {
        self.kind.call_region(&self.object, &self.resource).unwrap_or(self.context.region())
    }

    pub fn is_claimed(&self) -> bool {
        self.kind.has_finalizer(&self.object)
    }

    /// The delay after a write to RDS. A group changes at once, and a database takes longer.
    pub fn delay_after_write(&self, for_database: Duration) -> Duration {
        if self.kind.is_database() { for_database } else { SHORT_DELAY }
    }

    /// The time as an annotation holds it, in seconds of elapsed time.
    pub fn timestamp(&self) -> String {
        self.context.now().elapsed().as_secs().to_string()
    }

    /// How long ago the timestamp in this annotation was taken.
    pub fn time_since(&self, annotation: &str) -> Option<Duration> {
        let seconds = self.object.annotation(annotation)?.parse().ok()?;
        Some(self.context.now().elapsed().saturating_sub(Duration::from_secs(seconds)))
    }

    /// Describes the resource, and keeps the description for the status.
    pub async fn observe(&mut self) -> Result<Option<Description>, Stop> {
        self.observed = self.rds().describe(&self.resource.name).await?;
        Ok(self.observed.clone())
    }

    /// Writes to the object, unless someone else has done so since this reconcile read it.
    pub async fn patch(&mut self, mut patch: Value) -> Result<(), Stop> {
        let precondition = json!({"metadata": {"resourceVersion": self.object.resource_version()}});
        json_patch::merge(&mut patch, &precondition);
        self.patch_unconditionally(patch).await
    }

    /// For a fact that holds whatever else has changed in the object.
    pub async fn patch_unconditionally(&mut self, patch: Value) -> Result<(), Stop> {
        self.object = self.context.kube().patch(self.name, patch).await?;
        Ok(())
    }
}

/// The merge patch that sets an annotation, or removes it for `None`.
pub fn annotation_patch(key: &str, value: Option<&str>) -> Value {
    json!({"metadata": {"annotations": {key: value}}})
}
