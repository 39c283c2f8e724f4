//! A small controller for ACK's DBSubnetGroup: its description and subnets, and its deletion.

use std::collections::BTreeSet;
use std::time::Duration;

use rds_sim::{Action, Context, Controller, ObjectRef, ReconcileError};
use serde_json::{Value, json};

const FINALIZER: &str = "finalizers.rds.services.k8s.aws/DBSubnetGroup";
const SOON: Action = Action::Requeue(Duration::from_secs(1));

pub struct Subnets;

impl Controller for Subnets {
    fn manages(&self, object: &ObjectRef) -> bool {
        object.kind() == "DBSubnetGroup" && object.group() == "rds.services.k8s.aws"
    }

    async fn reconcile(
        &self,
        name: &ObjectRef,
        context: &Context,
    ) -> Result<Action, ReconcileError> {
        let (kube, rds) = (context.kube(), context.rds(context.region()));
        let Some(object) = kube.get(name).await? else { return Ok(Action::AwaitChange) };
        let spec = &object["spec"];
        let named = json!({"DBSubnetGroupName": spec["name"]});
        let group = match rds.call("DescribeDBSubnetGroups", named.clone()).await {
            Err(error) if error.code == "DBSubnetGroupNotFoundFault" => None,
            reply => Some(reply?["DBSubnetGroups"][0].clone()),
        };

        if object.is_deleting() {
            if group.is_some() {
                rds.call("DeleteDBSubnetGroup", named).await?;
            }
            kube.patch(name, json!({"metadata": {"finalizers": []}})).await?;
            return Ok(Action::AwaitChange);
        }
        kube.patch(name, json!({"metadata": {"finalizers": [FINALIZER]}})).await?;

        let write = match group {
            None => Some("CreateDBSubnetGroup"),
            Some(group) => differs(spec, &group).then_some("ModifyDBSubnetGroup"),
        };
        let status = if write.is_some() { "False" } else { "True" };
        let conditions = json!([{"type": "ACK.ResourceSynced", "status": status}]);
        kube.patch_status(name, json!({"status": {"conditions": conditions}})).await?;
        let Some(action) = write else { return Ok(Action::Requeue(context.resync())) };
        let input = json!({
            "DBSubnetGroupName": spec["name"],
            "DBSubnetGroupDescription": spec["description"],
            "SubnetIds": spec["subnetIDs"],
        });
        rds.call(action, input).await?;
        Ok(SOON)
    }
}

/// RDS lists the subnets in any order.
fn differs(spec: &Value, group: &Value) -> bool {
    let wanted = spec["subnetIDs"].as_array().into_iter().flatten().map(Value::as_str);
    let actual = group["Subnets"].as_array().into_iter().flatten();
    spec["description"] != group["DBSubnetGroupDescription"]
        || wanted.collect::<BTreeSet<_>>()
            != actual.map(|it| it["SubnetIdentifier"].as_str()).collect()
}
