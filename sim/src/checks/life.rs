//! One managed object, from its creation to its end. A name that is used again starts a new life.

use std::cell::Cell;

use fake_rds::ResourceId;

use super::progress::Progress;
use crate::json::{self, Fields};
use crate::kinds::{Adoption, Kind, Permissions, Role};
use crate::kube::{Object, ObjectRef};

const RESTORES_OF_A_FIGHT: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    Wanted,
    Deleting,
    /// The object has gone, and its resource may remain.
    Gone,
    /// Both have gone.
    Closed,
}

pub struct Life {
    pub name: ObjectRef,
    pub kind: &'static Kind,
    pub stage: Stage,
    /// What the user has wanted, the newest last. Never the live spec, which a controller can change.
    pub versions: Vec<Object>,
    /// The resource that it stands for.
    pub resource: ResourceId,
    /// The controller made that resource for this object.
    pub made_it: bool,
    /// The controller made it, or has taken it on with the user's leave.
    pub owns_it: bool,
    /// The last accepted value of each member that the controller sent.
    pub sent: Fields,
    pub progress: Progress,
    /// The fields that a GitOps tool has put back since the user's last change, once for each time.
    pub restored: Vec<Vec<String>>,
    /// The serial number of the last change, when it was last seen to have no drift.
    pub was_in_order_at: Cell<Option<u64>>,
}

impl Life {
    pub fn new(name: ObjectRef, kind: &'static Kind, wanted: Object, resource: ResourceId) -> Self {
        let owns_it = wanted.finalizers().any(|finalizer| finalizer == kind.finalizer);
        let (versions, sent, progress) = (vec![wanted], Fields::new(), Progress::default());
        Self {
            name,
            kind,
            stage: Stage::Wanted,
            versions,
            resource,
            made_it: false,
            owns_it,
            sent,
            progress,
            restored: Vec::new(),
            was_in_order_at: Cell::new(None),
        }
    }

    pub fn wanted(&self) -> &Object {
        self.versions.last().expect("a life starts with one version")
    }

    pub fn is_wanted(&self) -> bool {
        self.stage == Stage::Wanted
    }

    pub fn has_object(&self) -> bool {
        matches!(self.stage, Stage::Wanted | Stage::Deleting)
    }

    pub fn is_closed(&self) -> bool {
        self.stage == Stage::Closed
    }

    pub fn adoption(&self) -> Adoption {
        self.kind.adoption(self.wanted()).unwrap_or(Adoption::Never)
    }

    pub fn permissions(&self) -> Permissions {
        self.kind.permissions(self.wanted())
    }

    /// The controller and a GitOps tool keep undoing each other's writes.
    pub fn is_fought_over(&self) -> bool {
        self.restored.len() >= RESTORES_OF_A_FIGHT
    }

    pub fn is_read_only(&self) -> bool {
        self.kind.is_read_only(self.wanted())
    }

    /// Whether RDS must be as the spec says.
    pub fn is_held_to_spec(&self) -> bool {
        self.permissions().update && (self.owns_it || self.adoption() != Adoption::Adopt)
    }

    /// Notes a sign that the controller has taken the resource on.
    pub fn claim(&mut self) {
        if self.owns_it || self.is_read_only() || self.adoption() == Adoption::Never {
            return;
        }
        self.owns_it = true;
        // Under `adopt`, the values so far were placeholders. Only later edits are wishes.
        if self.adoption() == Adoption::Adopt {
            let (mut wanted, mut spec) =
                (self.wanted().to_json(), json::fields(&self.wanted()["spec"]));
            spec.retain(|name, _| {
                self.kind.field(name).is_some_and(|field| matches!(field.role, Role::Password))
            });
            wanted["spec"] = spec.into();
            self.versions = vec![wanted.into()];
        }
    }
}
