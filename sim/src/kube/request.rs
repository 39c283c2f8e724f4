//! What can be asked of an API server, and how it refuses.

use serde::Serialize;
use serde_json::Value;

use super::ObjectRef;

/// What a request does. Patches are JSON merge patches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Verb {
    Get,
    Create,
    Update,
    UpdateStatus,
    Patch,
    PatchStatus,
    Delete,
}

/// One request to the Kubernetes API.
#[derive(Clone)]
#[non_exhaustive]
pub struct KubeRequest {
    /// What to do.
    pub verb: Verb,
    /// To which object.
    pub object: ObjectRef,
    /// The object or the patch. Null for a get or a delete.
    pub body: Value,
}

impl KubeRequest {
    pub(crate) fn new(verb: Verb, object: &ObjectRef, body: Value) -> Self {
        Self { verb, object: object.clone(), body }
    }
}

/// A refusal by the Kubernetes API.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct KubeError {
    /// As in a `Status`: `NotFound`, `AlreadyExists`, `Conflict`, `Invalid` or `BadRequest`.
    pub reason: String,
    /// The server's words.
    pub message: String,
    /// The fields that made it invalid.
    pub fields: Vec<String>,
}

impl KubeError {
    /// A refusal that names no field.
    pub fn new(reason: &str, message: impl Into<String>) -> Self {
        Self { reason: reason.to_owned(), message: message.into(), fields: Vec::new() }
    }

    /// The object does not exist.
    pub fn is_not_found(&self) -> bool {
        self.reason == "NotFound"
    }

    /// The write carried a stale `resourceVersion`.
    pub fn is_conflict(&self) -> bool {
        self.reason == "Conflict"
    }

    pub(crate) fn is_invalid(&self) -> bool {
        matches!(self.reason.as_str(), "Invalid" | "BadRequest")
    }
}
