//! All that a check may look at: the world as it is now, beside the history of the run or of one
//! object.

use std::borrow::Cow;

use fake_rds::{ErrorClass, Rds, Truth};
use serde_json::Value;

use super::history::Resolution;
use super::history::{ObjectHistory, Refusal, ResourceHistory, RunHistory, Serial, Watermarks};
use super::{Check, Violation, attachment};
use crate::base::json::{Fields, Json};
use crate::kinds::{Field, FieldMapping, Role, SecretKey, api, requests};
use crate::kube::{Object, ObjectRef};

/// The Kubernetes side of a world.
pub trait KubeView {
    fn object(&self, name: &ObjectRef) -> Option<Object>;
    /// Whether a reconcile of it is running or scheduled.
    fn has_reconcile_coming(&self, name: &ObjectRef) -> bool;
}

/// The world as it is now.
#[derive(Clone, Copy)]
pub struct WorldView<'a> {
    pub rds: &'a Rds,
    pub kube: &'a dyn KubeView,
}

/// The whole run.
#[derive(Clone, Copy)]
pub struct RunView<'a> {
    pub history: &'a RunHistory<'a>,
    pub world: WorldView<'a>,
}

impl<'a> RunView<'a> {
    /// The newest managed object of this name.
    pub fn object(self, name: &ObjectRef) -> Option<ObjectView<'a>> {
        Some(self.object_at(self.history.index_of(name)?))
    }

    pub fn object_at(self, index: usize) -> ObjectView<'a> {
        let history = &self.history.objects()[index];
        ObjectView { history, run_history: self.history, world: self.world }
    }

    /// Those of the [`objects`](Self::objects) that can still matter.
    pub fn current_objects(self) -> impl Iterator<Item = ObjectView<'a>> {
        self.history.current().iter().map(move |&index| self.object_at(index))
    }

    /// Every managed object that there has been, the oldest first.
    pub fn objects(self) -> impl Iterator<Item = ObjectView<'a>> {
        (0..self.history.objects().len()).map(move |index| self.object_at(index))
    }
}

/// One managed object and its resource.
pub struct ObjectView<'a> {
    pub history: &'a ObjectHistory,
    pub run_history: &'a RunHistory<'a>,
    pub world: WorldView<'a>,
}

/// A setting that the user set, directly or through a reference.
pub struct DesiredField<'a> {
    pub field: &'a Field,
    pub mapping: &'static FieldMapping,
    pub value: Cow<'a, Value>,
}

// How things are.
impl<'a> ObjectView<'a> {
    /// The live object. `None` once it has gone, even if another has taken its name.
    pub fn object(&self) -> Option<Object> {
        if !self.history.has_object() {
            return None;
        }
        self.world.kube.object(&self.history.name)
    }

    pub fn has_reconcile_coming(&self) -> bool {
        self.history.has_object() && self.world.kube.has_reconcile_coming(&self.history.name)
    }

    /// The true state of its resource. An attachment exists while that resource has its entry.
    pub fn truth(&self) -> Option<Truth<'a>> {
        let truth = self.world.rds.truth(&self.history.resource)?;
        let Some(own) = self.history.kind.attachment else { return Some(truth) };
        attachment::exists(self, own, truth).then_some(truth)
    }

    /// Where its calls go.
    pub fn region(&self) -> &'a str {
        let history = self.history;
        let region = history.kind.call_region(history.wanted(), &history.resource);
        region.unwrap_or(self.run_history.default_region)
    }

    pub fn is_in_transition(&self) -> bool {
        self.truth().is_some_and(|truth| truth.busy_until().is_some())
    }

    pub fn resource_history(&self) -> Option<&'a ResourceHistory> {
        self.run_history.resources.get(&self.history.resource)
    }

    pub fn watermarks(&self) -> &'a Watermarks {
        &self.run_history.watermarks
    }

    /// The last change to any setting or spec, or of any sort to its own resource.
    pub fn last_change(&self) -> Serial {
        self.run_history.last_change_seen_by(&self.history.resource)
    }

    /// The user has deleted the object after someone took the controller's finalizer off. The
    /// controller had no say, so the resource may stay or go.
    pub fn was_abandoned(&self) -> bool {
        self.history.has_lost_finalizer && !self.history.is_wanted()
    }
}

// What the user asks for.
impl<'a> ObjectView<'a> {
    pub fn desired_fields(&self) -> Vec<DesiredField<'a>> {
        let kind = self.history.kind;
        let wanted = self.history.wanted();
        let resolutions = self.resolutions();
        let initial =
            kind.initial_fields(wanted).filter(|(field, _)| self.holds_initial_value(field));

        let mut desired = Vec::new();
        for (field, value) in kind.set_fields(wanted).chain(initial) {
            let mut references = resolutions.iter().map(|other| other.link.reference);
            let is_overruled = references.clone().any(|reference| reference.fills == field.name);
            let Some(mapping) = field.mapping().filter(|_| !is_overruled) else { continue };
            let value = if references.any(|reference| reference.parent() == Some(field.name)) {
                Cow::Owned(kind.given(&self.resolved(wanted), field.name).clone())
            } else {
                Cow::Borrowed(value)
            };
            desired.push(DesiredField { field, mapping, value });
        }
        for Resolution { link, value } in resolutions {
            if let (Some(mapping), Ok(value)) = (link.reference.mapping, value)
                && (!link.is_initial || self.holds_initial_value(link.field))
            {
                desired.push(DesiredField { field: link.field, mapping, value: Cow::Owned(value) });
            }
        }
        desired
    }

    /// Whether RDS must have a value that counts only at creation. It must if the resource was made
    /// with that value, and nobody can have changed it since.
    pub fn holds_initial_value(&self, field: &Field) -> bool {
        let history = self.history;
        let kind = history.kind;
        if self.truth().is_none() {
            return true;
        }

        let wanted = history.wanted();
        let is_unedited = |version: &Object| {
            kind.initial_spec(version).at(field.name) == kind.initial_spec(wanted).at(field.name)
                && kind.spec(version).at(field.name) == kind.spec(wanted).at(field.name)
        };
        let mapping = match field.role {
            Role::Reference(reference) => reference.mapping,
            _ => field.mapping(),
        };
        let source = kind.source(&self.resolved(wanted));
        let could_be_sent = source
            .zip(mapping)
            .is_none_or(|(source, mapping)| api::takes(source.action, mapping.name));
        history.created_resource
            && could_be_sent
            && history.versions.iter().all(is_unedited)
            && self
                .resource_history()
                .is_none_or(|resource| resource.outside.replaced_states().next().is_none())
    }

    pub fn resolutions(&self) -> Vec<Resolution<'static>> {
        let history = self.history;
        self.run_history.resolutions(history.kind, history.wanted(), self.object().as_ref())
    }

    /// A version of the object, with the fields that its references fill.
    pub fn resolved(&self, version: &Object) -> Object {
        self.run_history.resolved(self.history.kind, version, self.object().as_ref())
    }

    /// What a version of an attachment asks for.
    pub fn attachment_input(&self, version: &Object) -> Fields {
        requests::attachment_input(self.history.kind, &self.resolved(version), "")
    }

    /// Whether the resource is to stay when the object is deleted.
    pub fn retains(&self) -> bool {
        let namespace = self.run_history.namespace_of(&self.history.name);
        self.history.kind.conventions.retains(self.history.wanted(), namespace)
    }

    /// The user has deleted the object, and its resource is to go with it.
    pub fn resource_must_go(&self) -> bool {
        !self.history.is_wanted() && self.history.owns_resource && !self.retains()
    }

    /// The same, unless the controller may leave it to the other object that made it.
    pub fn resource_may_not_stay(&self) -> bool {
        self.resource_must_go() && !self.history.has_met_rival_in_deletion
    }

    pub fn users_password(&self) -> Option<String> {
        self.secret_value(&self.history.kind.password_source(self.history.wanted())?)
    }

    /// The value that the user put there, or else that which someone else did.
    pub fn secret_value(&self, source: &SecretKey) -> Option<String> {
        let live = || self.world.kube.object(&source.secret)?.secret_value(&source.key);
        match self.run_history.wanted(&source.secret).map(|secret| secret.secret_value(&source.key))
        {
            Some(given) if self.fills_password_secret() => {
                given.filter(|given| !given.is_empty()).or_else(live)
            }
            Some(given) => given,
            None => live(),
        }
    }

    /// The user has asked the controller to put a password into the Secret that the object names.
    pub fn fills_password_secret(&self) -> bool {
        self.history.kind.conventions.fills_password_secret(self.history.wanted())
    }

    /// The password in a connection Secret.
    pub fn published_password(&self, secret: &ObjectRef) -> Option<String> {
        let kind = self.history.kind;
        self.world.kube.object(secret)?.secret_value(kind.conventions.published_password_key(kind))
    }

    /// Each value that it has had since the running reconcile began.
    pub fn recent_secret_values(&self, source: &SecretKey) -> Vec<String> {
        let mut values = Vec::new();
        if let Some(reconcile) = &self.history.progress.running {
            let former = self.run_history.former_secrets(&source.secret, reconcile.started.serial);
            values.extend(former.filter_map(|secret| secret.secret_value(&source.key)));
        }
        values.extend(self.secret_value(source));
        values
    }

    /// Under `adopt` the spec holds RDS's earlier values, so the controller may put back what someone
    /// else has changed. These are the states that it may go back to.
    pub fn adopted_states(&self) -> impl Iterator<Item = Truth<'a>> {
        let resource = if self.history.has_adopted_spec { self.resource_history() } else { None };
        resource.into_iter().flat_map(|resource| resource.outside.replaced_states())
    }
}

// Violations that concern this object.
impl ObjectView<'_> {
    pub fn violation(&self, check: Check, message: impl Into<String>) -> Violation {
        let history = self.history;
        let is_adopted =
            history.owns_resource && !history.created_resource && self.truth().is_some();
        Violation {
            is_adopted,
            blocking_error: self.blocking_error(),
            ..Violation::new(check, Some(&history.name), message)
        }
    }

    /// The same, with RDS's own words if it refused the latest write. A controller may hide those.
    pub fn violation_with_refusal(&self, check: Check, mut message: String) -> Violation {
        if let Some(Refusal { action, error }) = &self.history.last_refusal
            && !message.contains(&error.message)
        {
            message += &format!("; RDS refused {action} with {error}");
        }
        self.violation(check, message)
    }

    /// The latest refusal that waiting would not cure, or else the terminal condition.
    fn blocking_error(&self) -> Option<String> {
        let is_lasting = |refusal: &&fake_rds::Error| {
            !refusal.is_transient() && refusal.class() != ErrorClass::InvalidState
        };
        if let Some(reconcile) = self.history.progress.unblocked.back()
            && let Some(refusal) = reconcile.refusals.iter().rfind(is_lasting)
        {
            return Some(refusal.message.clone());
        }

        let object = self.object()?;
        self.history.kind.conventions.terminal_message(&object)
    }
}
