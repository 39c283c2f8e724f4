//! Deleting the resource of an object that is being deleted.

use super::{POLL_DELAY, ReferenceReconcile, Stop, mark, ownership};
use crate::base::json::Json;
use crate::kinds::requests;
use crate::models::description::Description;

const BEING_DELETED: &str = "the resource is being deleted";

/// Keeps the finalizer until the resource is gone, unless it is to be retained or is another
/// object's. Always stops the reconcile, with [`Stop::Released`] once the work is done.
pub async fn finalize(reconcile: &mut ReferenceReconcile<'_>) -> Result<(), Stop> {
    if !reconcile.is_claimed() {
        return Err(Stop::Released);
    }
    let namespace = ownership::namespace_of(reconcile.context, reconcile.name).await?;
    if reconcile.kind.conventions.retains(&reconcile.object, namespace.as_ref()) {
        ownership::release(reconcile).await?;
        return Err(Stop::Released);
    }

    let Some(observed) = reconcile.observe().await? else {
        if !has_reported_deletion(reconcile) {
            ownership::confirm_absence(reconcile).await?;
        }
        ownership::release(reconcile).await?;
        return Err(Stop::Released);
    };

    mark::prove_or_release_claim(reconcile, &observed).await?;
    if !reconcile.is_claimed() {
        return Err(Stop::Released);
    }

    if observed.status() != "deleting" {
        if is_another_objects(reconcile, &observed).await? {
            ownership::release(reconcile).await?;
            return Err(Stop::Released);
        }
        delete(reconcile, &observed).await?;
    }
    Err(Stop::wait(BEING_DELETED, reconcile.delay_after_write(POLL_DELAY)))
}

async fn is_another_objects(
    reconcile: &ReferenceReconcile<'_>,
    observed: &Description,
) -> Result<bool, Stop> {
    if !reconcile.kind.has_tags() {
        return Ok(false);
    }
    let tags = reconcile.rds().tags_of(observed).await?;
    Ok(mark::rival(reconcile, &tags).await?.is_some())
}

/// If an earlier reconcile saw the deletion start, "not found" needs no confirmation.
fn has_reported_deletion(reconcile: &ReferenceReconcile) -> bool {
    let conditions = reconcile.object.items("status.conditions");
    conditions.iter().any(|condition| condition["message"] == BEING_DELETED)
}

/// Lifts deletion protection first, if the object asks for that.
async fn delete(reconcile: &ReferenceReconcile<'_>, observed: &Description) -> Result<(), Stop> {
    let ReferenceReconcile { kind, object, resource, .. } = reconcile;
    if observed.at("DeletionProtection") == true {
        let status = observed.status();
        if !matches!(status, "available" | "stopped") {
            return Err(Stop::wait(format!("the resource is protected, and {status}"), POLL_DELAY));
        }
        if kind.lifts_protection(object) {
            let mut input = requests::naming(kind.resource, &resource.name);
            input.insert("DeletionProtection".to_owned(), false.into());
            reconcile.rds().modify(input).await?;
        }
    }
    Ok(reconcile.rds().delete(requests::delete(kind, object, &resource.name)).await?)
}
