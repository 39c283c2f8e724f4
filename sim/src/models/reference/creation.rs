//! Creating the resource, so that no crash or lost reply can leave it without an owner.

use fake_rds::ErrorClass;

use super::desired::{Desired, DesiredValue, Moment};
use super::{POLL_DELAY, ReferenceReconcile, Stop, desired, fixed, mark, ownership, password};
use crate::base::json::Fields;
use crate::kinds::CopySource;
use crate::kinds::requests;

/// Always stops the reconcile: with an error, or to wait for the new resource.
pub async fn create(reconcile: &mut ReferenceReconcile<'_>) -> Result<(), Stop> {
    ownership::follow_rename(reconcile).await?;

    let Desired { values, object } = desired::resolve(reconcile, Moment::Creation).await?;
    let mut input = settings_input(reconcile, values);

    let source = reconcile.kind.source(&object);
    requests::hold_back_for_copy(reconcile.kind, &object, &mut input);

    let mut tags = reconcile.kind.tags_at_creation(&reconcile.object);
    let claim_patch = mark::add(reconcile, &mut tags);
    if !tags.is_empty() {
        input.insert("Tags".to_owned(), requests::tag_list(&tags));
    }
    let password = password::for_create(reconcile).await?;
    if let Some(password) = &password {
        input.insert("MasterUserPassword".to_owned(), password.value.as_str().into());
    }

    // A restore or a replica keeps the password of its source, until a later reconcile writes ours.
    let is_copy = source.as_ref().is_some_and(CopySource::keeps_password);
    if is_copy {
        password::forget_written(reconcile).await?;
    }

    // The claim comes first, because the call can take effect without our seeing its reply.
    let was_claimed = reconcile.is_claimed();
    ownership::claim(reconcile, claim_patch).await?;
    let created = match reconcile.rds().create(&object, input).await {
        Ok(created) => created,
        Err(error) => {
            // Without a claim, a resource that someone else makes under this name stays theirs.
            let may_exist = error.is_transient() || error.class() == ErrorClass::AlreadyExists;
            if !may_exist {
                if was_claimed {
                    ownership::confirm_absence(reconcile).await?;
                }
                ownership::release(reconcile).await?;
            }
            return Err(error.into());
        }
    };
    reconcile.observed = Some(created);
    mark::record_proven(reconcile).await?;

    if !is_copy && let Some(password) = &password {
        password::record_written(reconcile, password).await?;
    }
    Err(Stop::wait("the resource is being created", reconcile.delay_after_write(POLL_DELAY)))
}

/// The input of Create, without the tags and the password.
fn settings_input(reconcile: &ReferenceReconcile, mut desired: Vec<DesiredValue>) -> Fields {
    // A key that RDS chose for an earlier resource must not contradict what the user wants now.
    if reconcile.kind.spec(&reconcile.object)["storageEncrypted"] == false {
        desired.retain(|desired| {
            desired.mapping.name != "KmsKeyId" || !fixed::was_defaulted(&reconcile.object, desired)
        });
    }

    let values: Vec<_> = desired.iter().map(|desired| (desired.mapping, &desired.value)).collect();
    requests::create(reconcile.kind.resource, &reconcile.resource.name, &values)
}
