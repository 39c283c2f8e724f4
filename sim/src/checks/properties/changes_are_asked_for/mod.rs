//! Every change that the controller makes to one of its own resources is explained by something that
//! the user asked for.
//!
//! A reconcile may have read the object before the user's latest edit, so any version that has been
//! current since the reconcile began can explain a change. Creation is not judged here, since a
//! controller may have defaults of its own.

mod disruption;
mod parameters;
mod password;
mod settings;
mod timing;

use fake_rds::{Request, Revision};

use crate::base::json::Fields;
use crate::checks::effect::Effect;
use crate::checks::excuse::Excuses;
use crate::checks::property::{Claim, EndingReconcile, Property};
use crate::checks::view::ObjectView;
use crate::checks::{Check, Violation};

pub struct ChangesAreAskedFor;

impl Property for ChangesAreAskedFor {
    const NAME: &'static str = "changes-are-asked-for";
    const EXPECTATION: &'static str = "every change is one that the user asked for";

    fn on_effect(view: &ObjectView, effect: &Effect, claim: Claim, found: &mut Vec<Violation>) {
        if effect.begins_deletion() || !claim.may_manage {
            return;
        }
        let Some(after) = effect.after else { return };

        found.extend(disruption::check(view, effect));
        found.extend(password::check_rotation(view, effect));
        found.extend(settings::check(view, effect, after));
        found.extend(timing::check(view, effect, after));
        found.extend(parameters::check(view, effect, after));
        if password::must_be_published(view, effect, after) {
            let revision = view.world.rds.revision_of(effect.resource);
            view.history.notes.password_to_publish.replace(revision);
        }
    }

    fn on_reconcile_end(view: &ObjectView, ending: &EndingReconcile, found: &mut Vec<Violation>) {
        // After a fault, the next reconcile may yet publish the password.
        if !ending.reconcile.met_fault {
            found.extend(password::check_published(view));
            view.history.notes.password_to_publish.take();
        }
    }

    fn on_settled_object(view: &ObjectView, _: &Excuses, found: &mut Vec<Violation>) {
        found.extend(password::check_published(view));
    }
}

fn unasked_change(view: &ObjectView, effect: &Effect) -> Violation {
    let action = effect.call.request.action();
    let message = format!("{action} made a change that the user did not ask for");
    view.violation(Check::ChangesAreAskedFor, message)
}

/// What the call would have made of the resource with another input. `None` if RDS refuses that.
fn replay(view: &ObjectView, effect: &Effect, input: Fields) -> Option<Revision> {
    let mut rds = view.world.rds.without(&effect.call.changes);
    let request = Request::new(effect.call.request.action(), input.into()).ok()?;
    rds.call(&effect.call.region, &request).ok()?;
    rds.revision_of(effect.resource)
}
