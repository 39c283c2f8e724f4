//! The reference reconciler, which passes every check. `docs/controllers.md` states its rules.
//!
//! One reconcile:
//!
//! 1. Get the object, and locate its resource: the one that it has claimed, or else the one that it
//!    names (`ownership`). A paused object goes on to step 7.
//! 2. If the object is being deleted, delete the resource, and release the claim once the resource
//!    is gone (`deletion`). That skips steps 3 to 6.
//! 3. Describe the resource. If it is absent, claim and create it (`creation`), and wait.
//! 4. Prove a claim that is in doubt (`mark`), and adopt a resource that has none (`adoption`).
//! 5. Stop if the resource is another object's. Sync the `tags`, and wait until the resource is available.
//! 6. Late-initialise the `fixed` fields, sync the `parameters` and the other settings (`update`),
//!    publish the connection details (`password`), and wait while RDS applies a parameter group.
//! 7. Store the `status`, and choose when to reconcile again.
//!
//! An `attachment` has steps of its own in place of 2 to 6.
//!
//! Any step can end the reconcile early with a [`Stop`], which step 7 turns into conditions. All
//! that must survive a restart is kept in annotations of the object.

mod adoption;
mod attachment;
mod compare;
mod creation;
mod deletion;
mod desired;
mod fixed;
mod mark;
mod ownership;
mod parameters;
mod password;
mod queued;
mod reconcile;
mod status;
mod stop;
mod tags;
mod update;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::time::Duration;

use reconcile::ReferenceReconcile;
use status::PublishedStatus;
use stop::Stop;

use super::description::Description;
use crate::base::json::Json;
use crate::controller::{Action, Context, Controller, QueueSettings, ReconcileError};
use crate::kinds::{self, Adoption};
use crate::kube::ObjectRef;

/// The delay while RDS works on a resource.
const POLL_DELAY: Duration = Duration::from_secs(30);
const SHORT_DELAY: Duration = Duration::from_secs(1);

/// The built-in controller `reference`.
#[derive(Default)]
pub struct Reference {
    /// What each status was last made from. Most reconciles find the same, and need not make it again.
    published: RefCell<BTreeMap<ObjectRef, PublishedStatus>>,
    /// Losing these in a restart costs at most one needless write.
    sent_modifies: RefCell<BTreeMap<ObjectRef, update::SentModify>>,
    /// The uid in each resource's mark, if that object has gone. It need not be looked for again.
    departed_makers: RefCell<BTreeMap<ObjectRef, String>>,
}

impl Controller for Reference {
    fn manages(&self, object: &ObjectRef) -> bool {
        kinds::of(object).is_some()
    }

    fn queue_settings(&self) -> QueueSettings {
        QueueSettings::with_backoff_from_a_second_to_a_minute()
    }

    async fn reconcile(
        &self,
        name: &ObjectRef,
        context: &Context,
    ) -> Result<Action, ReconcileError> {
        let Some(object) = context.kube().get(name).await? else {
            self.published.borrow_mut().remove(name);
            self.sent_modifies.borrow_mut().remove(name);
            self.departed_makers.borrow_mut().remove(name);
            return Ok(Action::AwaitChange);
        };
        let Some(kind) = context.kinds.of(name) else { return Ok(Action::AwaitChange) };

        let resource = ownership::locate(context, kind, name, &object).await?;
        let last_status = self.published.borrow_mut().remove(name);
        let mut reconcile = ReferenceReconcile {
            context,
            kind,
            name,
            object,
            resource,
            observed: None,
            advice: Vec::new(),
            last_status,
            sent_modifies: &self.sent_modifies,
            departed_makers: &self.departed_makers,
        };

        let stop = if kind.conventions.is_paused(&reconcile.object) {
            Some(Stop::Paused)
        } else if kind.attachment.is_some() {
            attachment::reconcile(&mut reconcile).await.err()
        } else if reconcile.object.is_deleting() {
            deletion::finalize(&mut reconcile).await.err()
        } else {
            converge(&mut reconcile).await.err()
        };

        let result = match &stop {
            Some(Stop::Released) => return Ok(Action::AwaitChange),
            Some(Stop::Stale) => return Ok(Action::Requeue(SHORT_DELAY)),
            Some(Stop::Failed(cause)) => Err(cause.as_str().into()),
            Some(Stop::Wait { delay, .. }) => Ok(Action::Requeue(*delay)),
            None | Some(Stop::Terminal(_) | Stop::Paused) => Ok(Action::Requeue(context.resync())),
        };
        let published = status::publish(reconcile, stop).await?;
        self.published.borrow_mut().insert(name.clone(), published);
        result
    }
}

/// Brings the resource into line with the object. `Ok` means that it is in sync.
async fn converge(reconcile: &mut ReferenceReconcile<'_>) -> Result<(), Stop> {
    let conventions = reconcile.kind.conventions;
    let adoption = conventions
        .adoption(&reconcile.object)
        .map_err(|policy| Stop::Terminal(format!("unknown adoption policy {policy}")))?;
    let permissions = conventions.permissions(&reconcile.object);

    let Some(observed) = reconcile.observe().await? else {
        if !permissions.create || adoption == Adoption::Adopt {
            return Err(Stop::Failed(format!("{} was not found", reconcile.resource)));
        }
        return creation::create(reconcile).await;
    };
    if observed.status() == "deleting" {
        return Err(wait_until_available(&observed));
    }

    mark::prove_or_release_claim(reconcile, &observed).await?;
    if !reconcile.is_claimed() && !permissions.is_read_only() {
        adoption::adopt(reconcile, adoption, &observed).await?;
    }

    if permissions.update && reconcile.kind.has_tags() {
        let tags = reconcile.rds().tags_of(&observed).await?;
        if let Some(rival) = mark::rival(reconcile, &tags).await? {
            let resource = &reconcile.resource;
            return Err(Stop::Failed(format!("{resource} already exists, and belongs to {rival}")));
        }
        tags::sync(reconcile, &observed, tags).await?;
    }
    if observed.status() != "available" {
        return Err(wait_until_available(&observed));
    }

    if permissions.late_initialise {
        fixed::late_initialise(reconcile, &observed).await?;
    }
    if permissions.update {
        if reconcile.kind.has_parameters() {
            parameters::sync(reconcile).await?;
        }
        update::sync_settings(reconcile, &observed).await?;
    }
    password::publish_connection_details(reconcile, &observed).await?;

    // RDS can go on with this after the database is available, and tells no one when it is done.
    let groups = observed.items("DBParameterGroups");
    if groups.iter().any(|group| group["ParameterApplyStatus"] == "applying") {
        return Err(Stop::wait("its parameter group is being applied".to_owned(), POLL_DELAY));
    }
    Ok(())
}

fn wait_until_available(observed: &Description) -> Stop {
    Stop::wait(format!("the resource is {}", observed.status()), POLL_DELAY)
}
