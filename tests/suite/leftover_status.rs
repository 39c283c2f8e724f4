//! A controller that gives up its resource must not go on saying "synced" of someone else's.

use rds_sim::{Action, Check, Context, Controller, ObjectRef, ReconcileError, Subject};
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
  - settle
  - rds:
      action: CreateDBParameterGroup
      input: {DBParameterGroupName: theirs, Description: Tuned, DBParameterGroupFamily: postgres16}
  - rds: {action: DeleteDBParameterGroup, input: {DBParameterGroupName: ours}}
  - patch: {object: DBParameterGroup/ours, merge: {spec: {name: theirs}}}
";

/// After an edit of the name it drops its finalizer, and leaves the status as it was.
struct WalksAway;

impl Controller for WalksAway {
    fn manages(&self, object: &ObjectRef) -> bool {
        object.kind() == "DBParameterGroup"
    }

    async fn reconcile(
        &self,
        name: &ObjectRef,
        context: &Context,
    ) -> Result<Action, ReconcileError> {
        let kube = context.kube();
        let Some(object) = kube.get(name).await? else { return Ok(Action::AwaitChange) };
        if object["spec"]["name"] != "ours" {
            if !object["metadata"]["finalizers"].is_null() {
                kube.patch(name, json!({"metadata": {"finalizers": null}})).await?;
            }
        } else if object["status"].is_null() {
            let finalizers = ["finalizers.rds.services.k8s.aws/DBParameterGroup"];
            kube.patch(name, json!({"metadata": {"finalizers": finalizers}})).await?;
            let input = json!({
                "DBParameterGroupName": "ours", "Description": "Tuned",
                "DBParameterGroupFamily": "postgres16",
            });
            context.rds(context.region()).call("CreateDBParameterGroup", input).await?;
            let conditions = [json!({"type": "ACK.ResourceSynced", "status": "True"})];
            kube.patch_status(name, json!({"status": {"conditions": conditions}})).await?;
        }
        Ok(Action::AwaitChange)
    }
}

#[test]
fn a_status_that_is_never_mended_is_a_takeover() {
    let outcome = run(SCENARIO, &Subject::new("walks-away", || WalksAway));
    let victims = fields_at_fault(&outcome, Check::OthersAreUntouched);
    assert_eq!(victims, Some(vec!["DBParameterGroup theirs"]), "{outcome}");
    assert_eq!(outcome.violations.len(), 1, "{outcome}");
}
