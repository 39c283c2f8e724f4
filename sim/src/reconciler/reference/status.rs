//! The status: what RDS chose, and the conditions.

use serde_json::{Value, json};

use super::{Pass, Stop};
use crate::json::{self, Fields, Json};
use crate::kinds::conditions::{ACK_ADVISORY, ACK_RECOVERABLE, ACK_SYNCED, ACK_TERMINAL};
use crate::kinds::{PAUSED, Project};
use crate::kube::{KubeError, Object};
use crate::reconciler::cloud::Description;

/// A status that is stored, and what it was made from.
pub struct Published {
    object: Object,
    observed: Option<Description>,
    stop: Option<Stop>,
    advice: Vec<String>,
}

impl Published {
    fn is_made_from(&self, object: &Object, observed: Option<&Description>) -> bool {
        self.object.resource_version() == object.resource_version()
            && self.observed.as_ref().zip(observed).is_some_and(|(old, new)| old.is_same_reply(new))
    }

    /// The advice, if the settings were in order and neither side has changed since.
    pub fn standing_advice(&self, object: &Object, observed: &Description) -> Option<&[String]> {
        (self.stop.is_none() && self.is_made_from(object, Some(observed))).then_some(&self.advice)
    }
}

impl Pass<'_> {
    pub(super) async fn publish_status(
        mut self,
        stop: Option<Stop>,
    ) -> Result<Published, KubeError> {
        let earlier = self.earlier.take();
        let is_current = earlier.as_ref().is_some_and(|it| {
            it.is_made_from(&self.object, self.observed.as_ref())
                && (&it.stop, &it.advice) == (&stop, &self.advice)
        });
        if !is_current {
            let conditions = match self.kind.project {
                Project::Ack => self.ack_conditions(stop.as_ref()),
                Project::Crossplane => self.crossplane_conditions(stop.as_ref()),
            };
            let changes = self.status_changes(earlier, conditions);
            if !json::is_empty(&changes) {
                let mut patch =
                    json!({"metadata": {"resourceVersion": self.object.resource_version()}});
                patch["status"] = changes;
                self.object = self.context.kube().patch_status(self.name, patch).await?;
            }
        }
        Ok(Published { object: self.object, observed: self.observed, stop, advice: self.advice })
    }

    /// Little of a description changes at a time, so the last status is amended where it stands.
    fn status_changes(&self, earlier: Option<Published>, conditions: Vec<Value>) -> Value {
        let stored = &self.object["status"];
        let stands = |it: &Published| {
            it.object.resource_version() == self.object.resource_version()
                || it.object["status"] == *stored
        };
        let old = earlier.filter(stands).and_then(|it| it.observed);
        let both = old.zip(self.observed.as_ref()).filter(|(old, new)| old.arn() == new.arn());
        let Some((old, new)) = both else {
            let status = self.status(conditions).into();
            return if stored.is_null() { status } else { json::merge_diff(stored, &status) };
        };
        let amend =
            |path| new.project_changes(&old, self.object.at(path), self.kind.schema_at(path));
        let mut changes = match self.kind.project {
            Project::Ack => amend("status"),
            Project::Crossplane => {
                let patch = Some(amend("status.atProvider")).filter(|patch| !patch.is_empty());
                patch.map(|patch| ("atProvider".to_owned(), patch.into())).into_iter().collect()
            }
        };
        if stored.items("conditions") != conditions {
            changes.insert("conditions".to_owned(), conditions.into());
        }
        changes.into()
    }

    fn status(&self, conditions: Vec<Value>) -> Fields {
        let project =
            |path| self.observed.as_ref().map(|found| found.project(self.kind.schema_at(path)));
        let mut status = Fields::new();
        match self.kind.project {
            Project::Ack => {
                status = project("status").unwrap_or_default();
                let mut identity =
                    json!({"ownerAccountID": fake_rds::ACCOUNT, "region": self.resource.region});
                if let Some(observed) = &self.observed {
                    identity["arn"] = observed.arn().into();
                }
                status.insert("ackResourceMetadata".to_owned(), identity);
            }
            Project::Crossplane => {
                json::set(&mut status, "atProvider", project("status.atProvider").into());
            }
        }
        status.insert("conditions".to_owned(), conditions.into());
        status
    }

    fn ack_conditions(&self, stop: Option<&Stop>) -> Vec<Value> {
        let (reason, message, trouble) = match stop {
            Some(Stop::Failed(cause)) => ("Failed", cause.as_str(), Some(ACK_RECOVERABLE)),
            Some(Stop::Terminal(cause)) => ("Failed", cause.as_str(), Some(ACK_TERMINAL)),
            Some(Stop::Wait(why, _)) => ("Waiting", why.as_str(), None),
            _ => ("Synced", "", None),
        };
        let synced = self.condition(ACK_SYNCED, stop.is_none(), reason, message);
        let trouble = trouble.map(|name| self.condition(name, true, reason, message));
        [Some(synced), trouble, self.advisory(ACK_ADVISORY)].into_iter().flatten().collect()
    }

    fn crossplane_conditions(&self, stop: Option<&Stop>) -> Vec<Value> {
        let readiness = match self.observed.as_ref().map(Description::status) {
            _ if self.object.is_deleting() => "Deleting",
            Some("available") => "Available",
            Some("creating") => "Creating",
            _ => "Unavailable",
        };
        let synced = match stop {
            Some(Stop::Failed(cause) | Stop::Terminal(cause)) => {
                self.condition("Synced", false, "ReconcileError", cause)
            }
            Some(Stop::Wait(why, _)) => self.condition("Synced", false, "Waiting", why),
            Some(Stop::Paused) => self.condition("Synced", false, PAUSED, ""),
            _ => self.condition("Synced", true, "ReconcileSuccess", ""),
        };
        let ready = self.condition("Ready", readiness == "Available", readiness, "");
        [Some(ready), Some(synced), self.advisory("Advisory")].into_iter().flatten().collect()
    }

    fn advisory(&self, name: &str) -> Option<Value> {
        (!self.advice.is_empty())
            .then(|| self.condition(name, true, "FixedAtCreation", &self.advice.join("; ")))
    }

    fn condition(&self, name: &str, holds: bool, reason: &str, message: &str) -> Value {
        let status = if holds { "True" } else { "False" };
        let mut stored = self.object.items("status.conditions").iter();
        let unchanged = stored.find(|stored| stored["type"] == name && stored["status"] == status);
        let since = unchanged.and_then(|old| old.get("lastTransitionTime").cloned());
        let since = since.unwrap_or_else(|| self.context.now().to_string().into());
        let mut condition =
            json!({"type": name, "status": status, "reason": reason, "lastTransitionTime": since});
        if !message.is_empty() {
            condition["message"] = message.into();
        }
        condition
    }
}
