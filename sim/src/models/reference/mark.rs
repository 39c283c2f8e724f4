//! Telling a resource that this object has made from one that someone else has made under its name.
//!
//! The claim has to come before the Create call, and that call's reply can be lost. So without an
//! adoption policy the claim starts out unproven, and the call puts a mark on the resource. A resource
//! that turns up without the mark is someone else's.

use std::time::Duration;

use serde_json::Value;

use super::reconcile::annotation_patch;
use super::{POLL_DELAY, ReferenceReconcile, Stop, ownership};
use crate::base::json::Json;
use crate::kinds::Adoption;
use crate::models::description::Description;
use crate::models::rds::Tags;

/// When the Create call was last sent, in seconds of elapsed time.
const UNPROVEN: &str = "rds-sim/claim-unproven";
/// For so long after that call, a stale read can show an earlier resource of the same name.
const STALENESS: Duration = Duration::from_mins(2);
/// RDS's limit. The user's tags come first.
const MAX_TAGS: usize = 50;

/// The key of a tag that holds the uid of the object that made the resource.
fn mark(reconcile: &ReferenceReconcile) -> String {
    format!("{}created-for", reconcile.kind.conventions.own_tag_prefix())
}

/// Adds the mark to the tags of a new resource. Returns the patch that goes with the claim.
pub fn add(reconcile: &ReferenceReconcile, tags: &mut Tags) -> Value {
    let adoption = reconcile.kind.conventions.adoption(&reconcile.object);
    if adoption != Ok(Adoption::Never) || !has_room_for_mark(reconcile) {
        return annotation_patch(UNPROVEN, None);
    }
    tags.insert(mark(reconcile), reconcile.object.text("metadata.uid").to_owned());

    // A proven claim stays proven: the object owns whatever is made under that name later.
    let is_proven = reconcile.is_claimed() && !has_unproven_claim(reconcile);
    let now = reconcile.context.now().elapsed().as_secs().to_string();
    annotation_patch(UNPROVEN, if is_proven { None } else { Some(&now) })
}

/// Leaves the mark out of a comparison with the user's tags, so that it stays on the resource for
/// as long as there is room for it.
pub fn hide(reconcile: &ReferenceReconcile, tags: &mut Tags) {
    if has_room_for_mark(reconcile)
        && !reconcile.kind.tags(&reconcile.object).contains_key(&mark(reconcile))
    {
        tags.remove(&mark(reconcile));
    }
}

/// Whether the resource carries this object's mark.
pub async fn is_on(
    reconcile: &ReferenceReconcile<'_>,
    observed: &Description,
) -> Result<bool, Stop> {
    let maker = maker(reconcile, observed).await?;
    Ok(maker.is_some_and(|uid| uid == reconcile.object.text("metadata.uid")))
}

/// The uid of the object that made the resource, if it carries a mark.
pub async fn maker(
    reconcile: &ReferenceReconcile<'_>,
    observed: &Description,
) -> Result<Option<String>, Stop> {
    Ok(reconcile.rds().tags_of(observed).await?.remove(&mark(reconcile)))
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

    let sent = reconcile.object.annotation(UNPROVEN).and_then(|seconds| seconds.parse().ok());
    if sent.is_some_and(|sent| {
        reconcile.context.now().elapsed() < Duration::from_secs(sent) + STALENESS
    }) {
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

fn has_room_for_mark(reconcile: &ReferenceReconcile) -> bool {
    reconcile.kind.tags(&reconcile.object).len() < MAX_TAGS
}
