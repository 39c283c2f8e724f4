//! The tags of a resource. The spec holds them all, so a tag that it leaves out is removed.

use serde_json::json;

use super::{ReferenceReconcile, Stop, mark};
use crate::event::Difference;
use crate::models::description::Description;
use crate::models::rds::{Tags, is_reserved_tag};

/// Those of the resource's tags that are to be as `desired`: not AWS's own, and not the mark.
pub fn users_own(reconcile: &ReferenceReconcile, mut tags: Tags, desired: &Tags) -> Tags {
    let kind = reconcile.kind;
    tags.retain(|key, _| !is_reserved_tag(key));
    mark::hide(reconcile, &mut tags, desired);

    // Those that count only at creation are anyone's to change afterwards.
    let initial = kind.conventions.tags(&kind.initial_spec(&reconcile.object)["tags"]);
    tags.retain(|key, _| desired.contains_key(key) || !initial.contains_key(key));
    tags
}

/// `tags` are all that the resource has.
pub async fn sync(
    reconcile: &ReferenceReconcile<'_>,
    observed: &Description,
    tags: Tags,
) -> Result<(), Stop> {
    let desired = reconcile.kind.tags(&reconcile.object);
    let actual = users_own(reconcile, tags, &desired);
    if desired == actual {
        return Ok(());
    }

    let path = reconcile.kind.path_for_member("Tags");
    reconcile.context.report_diff(vec![Difference::new(path, json!(desired), json!(actual))]);
    Ok(reconcile.rds().sync_tags(observed.arn(), &desired, &actual).await?)
}
