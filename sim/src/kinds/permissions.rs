//! What an object lets its controller do: ACK's `read-only` and deletion policy, and Crossplane's
//! management policies.

use serde_json::{Value, json};

use super::{Kind, Project};
use crate::json::Json;
use crate::kube::Object;

/// The reason of a paused object's `Synced` condition.
pub const PAUSED: &str = "ReconcilePaused";
const DELETION_POLICY: &str = "services.k8s.aws/deletion-policy";
const READ_ONLY: &str = "services.k8s.aws/read-only";

#[derive(Clone, Copy, PartialEq)]
pub struct Permissions {
    pub create: bool,
    pub update: bool,
    pub delete: bool,
    pub late_initialise: bool,
}

impl Permissions {
    pub fn is_read_only(self) -> bool {
        !(self.create || self.update || self.delete)
    }

    /// Whether they allow this write to RDS. An update may also be part of creating or deleting.
    pub fn allow(self, action: &str, is_part_of_a_whole: bool) -> bool {
        if action.starts_with("Delete") {
            self.delete
        } else if action.starts_with("Create") || action.starts_with("Restore") {
            self.create
        } else {
            self.update || is_part_of_a_whole
        }
    }
}

fn policies(object: &Value) -> Option<&Vec<Value>> {
    object["spec"]["managementPolicies"].as_array()
}

fn names(object: &Value, policy: &str) -> bool {
    policies(object).map_or(policy == "*", |list| list.iter().any(|it| it == policy))
}

impl Kind {
    pub fn is_paused(&self, object: &Object) -> bool {
        self.project == Project::Crossplane
            && (object.annotation("crossplane.io/paused") == Some("true")
                || policies(object).is_some_and(Vec::is_empty))
    }

    pub fn permissions(&self, object: &Object) -> Permissions {
        let is_barred = match self.project {
            Project::Ack => {
                object.annotation(READ_ONLY).is_some_and(|it| it.eq_ignore_ascii_case("true"))
            }
            Project::Crossplane => self.is_paused(object),
        };
        let has_all = self.project == Project::Ack || names(object, "*");
        let has = |policy| !is_barred && (has_all || names(object, policy));
        Permissions {
            create: has("Create"),
            update: has("Update"),
            delete: has("Delete"),
            late_initialise: has("LateInitialize"),
        }
    }

    pub fn is_read_only(&self, object: &Object) -> bool {
        self.permissions(object).is_read_only()
    }

    /// Whether the controller is to switch deletion protection off.
    pub fn lifts_protection(&self, object: &Object) -> bool {
        self.spec(object)["deletionProtection"] == false && self.permissions(object).update
    }

    /// Whether the resource stays when the object is deleted.
    pub fn retains(&self, object: &Object, namespace: Option<&Object>) -> bool {
        if self.project == Project::Crossplane {
            let is_orphaned = object.text("spec.deletionPolicy") == "Orphan";
            return !names(object, "Delete") && (is_orphaned || !names(object, "*"));
        }
        let inherited = || namespace?.annotation("rds.services.k8s.aws/deletion-policy");
        let policy = object.annotation(DELETION_POLICY).or_else(inherited);
        self.is_read_only(object) || policy.is_some_and(|policy| policy != "delete")
    }

    /// The merge patch after which the resource stays when the object goes, or does not.
    pub fn retention_patch(&self, retains: bool) -> Value {
        match self.project {
            Project::Ack => {
                json!({"metadata": {"annotations": {DELETION_POLICY: if retains { "retain" } else { "delete" }}}})
            }
            Project::Crossplane => {
                json!({"spec": {"deletionPolicy": if retains { "Orphan" } else { "Delete" }}})
            }
        }
    }

    /// The merge patch after which the controller only looks.
    pub fn read_only_patch(&self) -> Value {
        match self.project {
            Project::Ack => json!({"metadata": {"annotations": {READ_ONLY: "true"}}}),
            Project::Crossplane => json!({"spec": {"managementPolicies": ["Observe"]}}),
        }
    }
}
