//! A status that keeps falling back to "not synced" has not settled, even if RDS gets no write.

use std::cell::Cell;

use rds_sim::{
    Action, Check, Context, Controller, ObjectRef, Outcome, ReconcileError, Reference, Subject,
};
use serde_json::json;

use crate::{fields_at_fault, run};

const SCENARIO: &str = "
version: 1
steps:
  - apply:
      apiVersion: rds.services.k8s.aws/v1alpha1
      kind: DBParameterGroup
      metadata: {name: ours}
      spec: {name: ours, description: Tuned, family: postgres16}
";

/// The reference, but some of its reconciles end by saying that the object is not synced.
struct Flaps {
    reference: Reference,
    reconciles: Cell<u32>,
    is_due: fn(u32) -> bool,
}

impl Controller for Flaps {
    fn manages(&self, object: &ObjectRef) -> bool {
        self.reference.manages(object)
    }

    async fn reconcile(
        &self,
        name: &ObjectRef,
        context: &Context,
    ) -> Result<Action, ReconcileError> {
        let action = self.reference.reconcile(name, context).await?;
        self.reconciles.set(self.reconciles.get() + 1);
        if (self.is_due)(self.reconciles.get()) {
            let conditions = [json!({"type": "ACK.ResourceSynced", "status": "False"})];
            let patch = json!({"status": {"conditions": conditions}});
            context.kube().patch_status(name, patch).await?;
        }
        Ok(action)
    }
}

fn run_with_lapses(is_due: fn(u32) -> bool) -> Outcome {
    let start = move || Flaps { reference: Reference::default(), reconciles: Cell::new(0), is_due };
    run(SCENARIO, &Subject::new("flaps", start))
}

#[test]
fn a_status_that_keeps_flapping_fails() {
    for is_due in [|number| number % 2 == 0, |number| number % 9 == 0] {
        let outcome = run_with_lapses(is_due);
        assert!(fields_at_fault(&outcome, Check::Settles).is_some(), "{outcome}");
        assert!(outcome.to_string().contains("said that it is not synced"), "{outcome}");
    }
}

#[test]
fn one_lapse_is_no_loop() {
    let outcome = run_with_lapses(|number| number == 9);
    assert!(outcome.ok, "{outcome}");
}
