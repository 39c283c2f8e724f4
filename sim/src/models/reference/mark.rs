//! Telling a resource that this object has made from one that someone else has made under its name.
//!
//! The claim has to come before the Create call, and that call's reply can be lost. So without an
//! adoption policy the claim starts out unproven, and the call puts a mark on the resource. A resource
//! that turns up without the mark is someone else's.
//!
//! Two objects can still come to claim one name, by an adoption or after someone has deleted the
//! resource. The one whose mark it carries keeps it, so that they do not undo each other's changes.

use std::time::Duration;

use serde_json::Value;

use super::reconcile::annotation_patch;
use super::{POLL_DELAY, ReferenceReconcile, Stop, ownership};
use crate::kinds::Adoption;
use crate::kube::ObjectRef;
use crate::models::description::Description;
use crate::models::rds::Tags;

/// When the Create call was last sent.
const UNPROVEN: &str = "rds-sim/claim-unproven";
/// For so long after that call, a stale read can show an earlier resource of the same name.
const STALENESS: Duration = Duration::from_mins(2);
/// RDS's limit. The user's tags come first.
const MAX_TAGS: usize = 50;

/// The key of a tag that holds the uid of the object that made the resource.
fn mark(reconcile: &ReferenceReconcile) -> String {
    [reconcile.kind.conventions.own_tag_prefix(), "created-for"].concat()
}

/// Adds the mark to the tags of a new resource. Returns the patch that goes with the claim.
pub fn add(reconcile: &ReferenceReconcile, tags: &mut Tags) -> Value {
    let adoption = reconcile.kind.conventions.adoption(&reconcile.object);
    if adoption != Ok(Adoption::Never)
        || !has_room_for_mark(&reconcile.kind.tags(&reconcile.object))
    {
        return annotation_patch(UNPROVEN, None);
    }
    tags.insert(mark(reconcile), reconcile.object.uid().to_owned());

    // A proven claim stays proven: the object owns whatever is made under that name later.
    let is_proven = reconcile.is_claimed() && !has_unproven_claim(reconcile);
    let now = reconcile.timestamp();
    annotation_patch(UNPROVEN, if is_proven { None } else { Some(&now) })
}

/// Leaves the mark out of a comparison with the user's tags, so that it stays on the resource for
/// as long as there is room for it.
pub fn hide(reconcile: &ReferenceReconcile, tags: &mut Tags, desired: &Tags) {
    let mark = mark(reconcile);
    if has_room_for_mark(desired) && !desired.contains_key(&mark) {
        tags.remove(&mark);
    }
}

/// Whether the resource carries this object's mark.
pub async fn is_on(
    reconcile: &ReferenceReconcile<'_>,
    observed: &Description,
) -> Result<bool, Stop> {
    let tags = reconcile.rds().tags_of(observed).await?;
    Ok(tags.get(&mark(reconcile)).is_some_and(|maker| maker == reconcile.object.uid()))
}

/// The other object that made the resource with these tags, if that still claims it.
pub async fn rival(
    reconcile: &ReferenceReconcile<'_>,
    tags: &Tags,
) -> Result<Option<ObjectRef>, Stop> {
    let ReferenceReconcile { context, kind, name, object, departed_makers, .. } = reconcile;
    let Some(uid) = tags.get(&mark(reconcile)) else { return Ok(None) };
    if uid == object.uid() || departed_makers.borrow().get(name) == Some(uid) {
        return Ok(None);
    }

    let objects = context.kube().list_in_all_namespaces(kind.group, kind.name).await?;
    let Some(maker) = objects.iter().find(|other| other.uid() == uid) else {
        departed_makers.borrow_mut().insert((*name).clone(), uid.clone());
        return Ok(None);
    };
    let has_claim = ownership::claimed(kind, maker).as_ref() == Some(&reconcile.resource);
    Ok(has_claim.then(|| ObjectRef::of(maker)))
}

/// Does nothing unless the claim is unproven.
pub async fn prove_or_release_claim(
    reconcile: &mut ReferenceReconcile<'_>,
    observed: &Description,
) -> Result<(), Stop> {
    if !has_unproven_claim(reconcile) {
        return Ok(());
    }
    if is_on(reconcile, observed).await? {
        return record_proven(reconcile).await;
    }

    if reconcile.time_since(UNPROVEN).is_some_and(|waited| waited < STALENESS) {
        return Err(Stop::wait(format!("{} already exists", reconcile.resource), POLL_DELAY));
    }
    ownership::release(reconcile).await
}

pub async fn record_proven(reconcile: &mut ReferenceReconcile<'_>) -> Result<(), Stop> {
    if reconcile.object.annotation(UNPROVEN).is_some() {
        reconcile.patch_unconditionally(annotation_patch(UNPROVEN, None)).await?;
    }
    Ok(())
}

fn has_unproven_claim(reconcile: &ReferenceReconcile) -> bool {
    reconcile.is_claimed() && reconcile.object.annotation(UNPROVEN).is_some()
}

fn has_room_for_mark(users_tags: &Tags) -> bool {
    users_tags.len() < MAX_TAGS
}
