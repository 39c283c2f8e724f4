//! An object that stands for one part of another resource.
//!
//! An annotation holds the input with which the entry was added. It is written first, so that neither
//! an edit nor a crash can leave an entry behind.

use fake_rds::{ErrorClass, ResourceId};
use serde_json::Value;

use super::desired::Moment;
use super::reconcile::annotation_patch;
use super::{
    POLL_DELAY, ReferenceReconcile, SHORT_DELAY, Stop, desired, ownership, wait_until_available,
};
use crate::base::json::{self, Fields, Json};
use crate::kinds::{Form, requests};
use crate::models::description::Description;
use crate::models::rds::ResourceClient;

const ATTACHED: &str = "rds-sim/attached";

/// `Ok` means that it is in sync.
pub async fn reconcile(reconcile: &mut ReferenceReconcile<'_>) -> Result<(), Stop> {
    if reconcile.object.is_deleting() {
        finalize(reconcile).await
    } else {
        converge(reconcile).await
    }
}

async fn converge(reconcile: &mut ReferenceReconcile<'_>) -> Result<(), Stop> {
    let kind = reconcile.kind;
    let attachment = kind.attachment.expect("the kind is an attachment");
    let permissions = kind.conventions.permissions(&reconcile.object);
    let object = desired::resolve(reconcile, Moment::Creation).await?.object;
    let holder = kind.resource_id(&object, None, reconcile.context.region());
    reconcile.resource = holder.ok_or_else(|| Stop::Terminal("it names no resource".to_owned()))?;
    let input = requests::attachment_input(kind, &object, &reconcile.resource.name);

    let recorded = recorded(reconcile);
    let is_recorded = recorded.as_ref().is_some_and(|old| {
        let is_off = |value: Option<&Value>| value.is_none_or(|flag| flag == false);
        json::unequal_members(old, &input)
            .into_iter()
            .all(|(_, old, new)| is_off(old) && is_off(new))
    });
    if !permissions.is_read_only() && !is_recorded {
        if let Some(old) = recorded.filter(|_| permissions.delete) {
            detach(reconcile, old).await?;
        }
        let text = Value::from(input.clone()).to_string();
        ownership::claim(reconcile, annotation_patch(ATTACHED, Some(&text))).await?;
    }

    if let Some((holder, entries)) = read(reconcile).await? {
        let is_at_rest = holder.status() == "available"
            || (holder.status() == "stopped" && kind.has_form(Form::Power));
        if !is_at_rest {
            return Err(wait_until_available(&holder));
        }
        if entries.iter().any(|entry| attachment.fits(entry, &input)) {
            return Ok(());
        }
    }
    if !permissions.create {
        return Err(Stop::Failed(format!("the entry of {} was not found", reconcile.resource)));
    }
    reconcile.rds().create(&object, input).await?;
    // A holder can take a while to show that it has begun to stop.
    let delay = if kind.has_form(Form::Power) { POLL_DELAY } else { SHORT_DELAY };
    Err(Stop::wait("the entry is being added", delay))
}

/// The holder, which may be in another region than the object's, and its entries.
async fn read(
    reconcile: &ReferenceReconcile<'_>,
) -> Result<Option<(Description, Vec<Value>)>, Stop> {
    let rds =
        ResourceClient::new(reconcile.context.rds(&reconcile.resource.region), reconcile.kind);
    let Some(holder) = rds.describe(&reconcile.resource.name).await? else { return Ok(None) };
    let entries = rds.entries(&holder).await?;
    Ok(Some((holder, entries)))
}

async fn finalize(reconcile: &mut ReferenceReconcile<'_>) -> Result<(), Stop> {
    if reconcile.is_claimed() {
        let retains = reconcile.kind.conventions.retains(&reconcile.object, None);
        if let Some(input) = recorded(reconcile).filter(|_| !retains) {
            detach(reconcile, input).await?;
        }
        ownership::release(reconcile).await?;
    }
    Err(Stop::Released)
}

fn recorded(reconcile: &ReferenceReconcile) -> Option<Fields> {
    Some(json::fields(&reconcile.object.annotation(ATTACHED)?.parse().ok()?))
}

async fn detach(reconcile: &ReferenceReconcile<'_>, input: Fields) -> Result<(), Stop> {
    let Some(attachment) = reconcile.kind.attachment else { return Ok(()) };
    let Some(action) = attachment.remove else { return Ok(()) };

    // These are refused in one way both while the entry is busy and once it has gone. A read can be
    // stale, so it only tells which of the two a refusal means.
    let mut seems_gone = false;
    if matches!(attachment.form, Form::ActivityStream | Form::BackupReplication) {
        let holder = ResourceId::from_arn(input.text(attachment.holder))
            .unwrap_or(reconcile.resource.clone());
        let rds = ResourceClient::new(reconcile.context.rds(&holder.region), reconcile.kind);
        let entries = rds.describe(&holder.name).await?.map(|holder| attachment.entries(&holder));
        let entries = entries.unwrap_or_default();
        seems_gone = !entries.iter().any(|entry| attachment.fits(entry, &input));
        if seems_gone && !entries.is_empty() {
            return Ok(());
        }
    }

    let region =
        input.get("Region").and_then(Value::as_str).unwrap_or(reconcile.region()).to_owned();
    match reconcile.context.rds(&region).call(action, requests::taken_by(action, input)).await {
        Ok(_) => Ok(()),
        Err(error) if error.class() == ErrorClass::NotFound => Ok(()),
        Err(error) if seems_gone && !error.is_transient() => Ok(()),
        Err(error) if error.class() == ErrorClass::InvalidState => {
            Err(Stop::wait(error.to_string(), POLL_DELAY))
        }
        Err(error) => Err(error.into()),
    }
}
