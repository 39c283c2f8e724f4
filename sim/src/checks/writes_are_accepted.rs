//! The Kubernetes API never refuses one of the controller's writes as invalid.

use super::{Check, Violation};
use crate::event::KubeCall;
use crate::kube::KubeError;

pub fn check(call: &KubeCall, refusal: &KubeError) -> Option<Violation> {
    refusal.is_invalid().then(|| {
        let message = format!("the API server refused the controller's write: {refusal}");
        Violation::new(Check::WritesAreAccepted, Some(&call.object), message)
            .naming(refusal.fields.clone())
    })
}
