//! Under the `delete` policy, the object goes only after its resource has.

use crate::checks::property::Property;
use crate::checks::view::ObjectView;
use crate::checks::{Check, Violation};
use crate::event::KubeCall;

pub struct ObjectOutlivesResource;

impl Property for ObjectOutlivesResource {
    const NAME: &'static str = "object-outlives-resource";
    const EXPECTATION: &'static str = "the object stays until its resource has gone";
    /// ACK lets the object go first by design.
    const IS_OPTIONAL: bool = true;

    fn after_object_write(view: &ObjectView, call: &KubeCall, found: &mut Vec<Violation>) {
        let has_gone = call.after.is_none();
        if has_gone
            && view.resource_may_not_stay()
            && let Some(truth) = view.truth()
        {
            let status = truth.status();
            let message =
                format!("the object went while {} was still {status}", view.history.resource);
            found.push(view.violation(Check::ObjectOutlivesResource, message));
        }
    }
}
