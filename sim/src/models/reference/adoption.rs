//! Taking over a resource that exists.
//!
//! The `adopt` policy copies the resource's settings into the spec. RDS can later move one of them
//! and refuse to go back. The user never wrote that value, so the reconciler gives up on it until
//! the next edit, and it does not hold up the values that the user did write.

use std::time::Duration;

use fake_rds::ResourceType;
use serde_json::{Value, json};

use super::desired::DesiredValue;
use super::reconcile::annotation_patch;
use super::{
    POLL_DELAY, ReferenceReconcile, SHORT_DELAY, Stop, compare, mark, ownership, parameters, tags,
};
use crate::base::json::{self, Fields};
use crate::kinds::{Adoption, FieldMapping, Kind, Role};
use crate::kinds::{Field, ValueKind};
use crate::kube::Object;
use crate::models::description::Description;

/// The settings that `adopt` copied into the spec, as JSON.
const ADOPTED: &str = "rds-sim/adopted";
/// The generation at which RDS refused to go back to some of them.
const REFUSED_AT: &str = "rds-sim/adopted-refused-at";
/// Since when the resource to adopt has been seen at rest.
const AT_REST_SINCE: &str = "rds-sim/at-rest-since";
/// Longer than RDS takes to show a change that it has accepted, even through a series of stale reads.
const LONGEST_LAG: Duration = Duration::from_mins(5);
/// What `adopt` does not copy into an unset field, because RDS moves it or will not take it back.
const NOT_COPIED: [&str; 3] = ["AvailabilityZone", "Iops", "StorageThroughput"];
/// All that it copies for a member of a cluster. The rest is the cluster's.
const COPIED_FOR_MEMBERS: [&str; 6] = [
    "DBClusterIdentifier",
    "DBInstanceClass",
    "DBInstanceIdentifier",
    "Engine",
    "PreferredMaintenanceWindow",
    "PromotionTier",
];

/// Claims the resource, if the policy allows that.
pub async fn adopt(
    reconcile: &mut ReferenceReconcile<'_>,
    adoption: Adoption,
    observed: &Description,
) -> Result<(), Stop> {
    match adoption {
        Adoption::Never => {
            if !mark::is_on(reconcile, observed).await? {
                return Err(Stop::Terminal(format!(
                    "{} already exists, and no adoption policy is set",
                    reconcile.resource
                )));
            }
            // The object made the resource, and someone has removed its finalizer since.
            ownership::claim(reconcile, json!({})).await
        }
        Adoption::AdoptOrCreate => ownership::claim(reconcile, json!({})).await,
        Adoption::Adopt => claim_and_replace_spec(reconcile, observed).await,
    }
}

async fn claim_and_replace_spec(
    reconcile: &mut ReferenceReconcile<'_>,
    observed: &Description,
) -> Result<(), Stop> {
    wait_until_at_rest(reconcile, observed).await?;

    let kind = reconcile.kind;
    let copy = Value::from(adopted_spec(reconcile, observed).await?);
    let mut patch = kind.with_spec(json::merge_diff(kind.spec(&reconcile.object), &copy));
    patch["metadata"] = json!({"annotations": {ADOPTED: copy.to_string(), AT_REST_SINCE: null}});
    ownership::claim(reconcile, patch).await?;
    Err(Stop::wait("the resource was adopted", SHORT_DELAY))
}

/// A copy that is taken while a change is on its way has the old values, and would undo that change.
async fn wait_until_at_rest(
    reconcile: &mut ReferenceReconcile<'_>,
    observed: &Description,
) -> Result<(), Stop> {
    let is_at_rest = matches!(observed.status(), "available" | "stopped");
    match reconcile.time_since(AT_REST_SINCE) {
        Some(rested) if is_at_rest && rested >= LONGEST_LAG => return Ok(()),
        Some(_) if !is_at_rest => reconcile.patch(annotation_patch(AT_REST_SINCE, None)).await?,
        None if is_at_rest => {
            reconcile.patch(annotation_patch(AT_REST_SINCE, Some(&reconcile.timestamp()))).await?;
        }
        _ => {}
    }
    Err(Stop::wait("the resource is to be adopted once it is at rest", POLL_DELAY))
}

/// The object's spec, overwritten with what the resource has.
async fn adopted_spec(
    reconcile: &ReferenceReconcile<'_>,
    observed: &Description,
) -> Result<Fields, Stop> {
    let kind = reconcile.kind;
    let effective = compare::with_pending(observed);

    let mut spec = json::fields(kind.spec(&reconcile.object));
    for field in kind.fields() {
        let value = match field.role {
            Role::Mapped(mapping)
                if spec.contains_key(field.name) || is_copied(kind, mapping, &effective) =>
            {
                spec_value(field, mapping, &effective)
            }
            Role::Reference(..) => Value::Null,
            Role::Tags => {
                let all = reconcile.rds().tags_of(observed).await?;
                kind.conventions.spec_tags(&tags::users_own(
                    reconcile,
                    all,
                    &kind.tags(&reconcile.object),
                ))
            }
            Role::Parameters => parameters::overrides(reconcile).await?,
            _ => continue,
        };
        let value = if json::is_empty(&value) { Value::Null } else { value };
        json::set(&mut spec, field.name, value);
    }
    Ok(spec)
}

/// Whether a setting is copied even into a field that is unset.
fn is_copied(kind: &Kind, mapping: &FieldMapping, effective: &Fields) -> bool {
    let is_member =
        kind.resource == ResourceType::Instance && effective.contains_key("DBClusterIdentifier");
    if is_member && !COPIED_FOR_MEMBERS.contains(&mapping.name) {
        return false;
    }
    let is_cluster_size =
        mapping.name == "AllocatedStorage" && effective.contains_key("DbClusterResourceId");
    !is_cluster_size && !NOT_COPIED.contains(&mapping.name)
}

fn spec_value(field: &Field, mapping: &FieldMapping, effective: &Fields) -> Value {
    let value = match mapping.value_kind {
        // RDS does not show which member of a global cluster came first.
        ValueKind::Arn | ValueKind::Reset => return Value::Null,
        _ => field.to_spec(&mapping.shown(effective)),
    };
    if !value.is_object() {
        return value;
    }
    // The pause is valid only with a minimum capacity of 0, so it would block an edit of that.
    json::merged(&value, &json!({"secondsUntilAutoPause": null}))
}

/// Whether the field still has the value that `adopt` copied into it.
pub fn is_as_adopted(object: &Object, desired: &DesiredValue) -> bool {
    let Some(adopted) = object.annotation(ADOPTED) else { return false };
    adopted.parse::<Value>().is_ok_and(|adopted| adopted[desired.field.name] == desired.value)
}

/// Whether this is an adopted value, and RDS has refused such values at this generation.
pub fn is_given_up(object: &Object, desired: &DesiredValue) -> bool {
    let Some(refused_at) = object.annotation(REFUSED_AT) else { return false };
    refused_at.parse() == Ok(object.generation()) && is_as_adopted(object, desired)
}

/// Called when RDS has refused these changes as invalid.
pub async fn give_up_on_adopted_values(
    reconcile: &mut ReferenceReconcile<'_>,
    refused: &[&DesiredValue],
) -> Result<(), Stop> {
    if refused.iter().any(|desired| is_as_adopted(&reconcile.object, desired)) {
        let generation = reconcile.object.generation().to_string();
        reconcile.patch(annotation_patch(REFUSED_AT, Some(&generation))).await?;
    }
    Ok(())
}
