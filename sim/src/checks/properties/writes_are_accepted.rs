//! The Kubernetes API never refuses one of the controller's writes as invalid.

use crate::checks::property::Property;
use crate::checks::{Check, Violation};
use crate::event::KubeCall;
use crate::kube::KubeError;

pub struct WritesAreAccepted;

impl Property for WritesAreAccepted {
    const NAME: &'static str = "writes-are-accepted";
    const EXPECTATION: &'static str = "Kubernetes accepts the controller's writes";

    fn after_kube_refusal(call: &KubeCall, refusal: &KubeError, found: &mut Vec<Violation>) {
        if refusal.is_invalid() {
            let message = format!("the API server refused the controller's write: {refusal}");
            let violation = Violation::new(Check::WritesAreAccepted, Some(&call.object), message);
            found.push(violation.naming(refusal.fields.clone()));
        }
    }
}
