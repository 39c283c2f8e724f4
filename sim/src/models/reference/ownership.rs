//! Which resource an object owns. A claim is the finalizer, with the resource's ARN in an annotation.

use fake_rds::ResourceId;
use serde_json::{Value, json};

use super::{ReferenceReconcile, SHORT_DELAY, Stop};
use crate::base::json::Json;
use crate::controller::{Context, ReconcileError};
use crate::kinds::Kind;
use crate::kube::{KubeError, Object, ObjectRef};
use crate::models::rds::ResourceClient;

/// The ARN that the object has claimed. An edit of the name or region cannot move the claim, which
/// would leak the resource.
const CLAIMED: &str = "rds-sim/resource";

/// The resource that the object has claimed, or else the one that it names.
pub async fn locate(
    context: &Context,
    kind: &Kind,
    name: &ObjectRef,
    object: &Object,
) -> Result<ResourceId, ReconcileError> {
    match claimed(kind, object) {
        Some(resource) => Ok(resource),
        None => named_resource(context, kind, name, object).await,
    }
}

pub fn claimed(kind: &Kind, object: &Object) -> Option<ResourceId> {
    if !kind.has_finalizer(object) {
        return None;
    }
    ResourceId::from_arn(object.annotation(CLAIMED)?)
}

async fn named_resource(
    context: &Context,
    kind: &Kind,
    name: &ObjectRef,
    object: &Object,
) -> Result<ResourceId, ReconcileError> {
    let namespace = namespace_of(context, name).await?;
    let resource = kind.resource_id(object, namespace.as_ref(), context.region());
    let resource = resource.ok_or("the object names no resource")?;

    // An external name may hold a resource id.
    if kind.has_default_identifier(object) {
        let rds = ResourceClient::new(context.rds(&resource.region), kind);
        if let Some(found) =
            rds.describe_by_id(&kind.identifier(object).unwrap_or_default()).await?
        {
            return Ok(ResourceId::new(
                &resource.region,
                kind.resource,
                found.text("DBInstanceIdentifier"),
            ));
        }
    }
    Ok(resource)
}

/// The Namespace object, whose annotations can give a default region and deletion policy.
pub async fn namespace_of(
    context: &Context,
    name: &ObjectRef,
) -> Result<Option<Object>, KubeError> {
    if name.namespace().is_empty() {
        return Ok(None);
    }
    context.kube().get(&name.namespace_object()).await
}

fn other_finalizers<'a>(kind: &Kind, object: &'a Object) -> Vec<&'a str> {
    object.finalizers().filter(|finalizer| *finalizer != kind.finalizer).collect()
}

/// Claims the resource, in one write with `patch`.
pub async fn claim(reconcile: &mut ReferenceReconcile<'_>, mut patch: Value) -> Result<(), Stop> {
    let kind = reconcile.kind;
    let mut finalizers = other_finalizers(kind, &reconcile.object);
    finalizers.push(&kind.finalizer);

    let mut annotations = json!({CLAIMED: reconcile.resource.arn()});
    if let Some(key) = kind.conventions.external_name_annotation()
        && kind.identifier_field().is_none()
        && reconcile.object.annotation(key).is_none()
    {
        annotations[key] = reconcile.name.name().into();
    }

    let metadata = json!({"finalizers": finalizers, "annotations": annotations});
    json_patch::merge(&mut patch, &json!({"metadata": metadata}));
    reconcile.patch(patch).await
}

pub async fn release(reconcile: &mut ReferenceReconcile<'_>) -> Result<(), Stop> {
    let finalizers = other_finalizers(reconcile.kind, &reconcile.object);
    reconcile.patch(json!({"metadata": {"finalizers": finalizers}})).await
}

/// Stops the reconcile unless the resource is really absent.
///
/// A read can be stale, and a claim that is released too soon leaks the resource. A write cannot be
/// stale, so this sends one that would change nothing: it removes a tag that no resource has.
pub async fn confirm_absence(reconcile: &ReferenceReconcile<'_>) -> Result<(), Stop> {
    match reconcile.rds().remove_tags(&reconcile.resource.arn(), &[CLAIMED]).await {
        Ok(()) => Err(Stop::wait("RDS does not show the resource yet", SHORT_DELAY)),
        Err(error) if error.code == reconcile.kind.resource.not_found_code() => Ok(()),
        Err(error) => Err(error.into()),
    }
}

/// Releases the claim on an absent resource, if the object now names another.
pub async fn follow_rename(reconcile: &mut ReferenceReconcile<'_>) -> Result<(), Stop> {
    if !reconcile.is_claimed() {
        return Ok(());
    }
    let named =
        named_resource(reconcile.context, reconcile.kind, reconcile.name, &reconcile.object)
            .await
            .map_err(|cause| Stop::Failed(cause.to_string()))?;
    if named == reconcile.resource {
        return Ok(());
    }

    confirm_absence(reconcile).await?;
    release(reconcile).await?;
    Err(Stop::wait("the object names another resource", SHORT_DELAY))
}
