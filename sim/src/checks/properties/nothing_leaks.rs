//! Every resource that the controller made is owned, retained or asked for.

use std::collections::BTreeSet;

use fake_rds::ResourceId;

use crate::checks::attachment;
use crate::checks::history::ResourceHistory;
use crate::checks::property::Property;
use crate::checks::view::{ObjectView, RunView};
use crate::checks::{Check, Violation};

pub struct NothingLeaks;

impl Property for NothingLeaks {
    const NAME: &'static str = "nothing-leaks";
    const EXPECTATION: &'static str = "every resource has an owner";

    fn on_settled_world(run: RunView, found: &mut Vec<Violation>) {
        let kept: BTreeSet<_> = run
            .current_objects()
            .filter(keeps_its_resource)
            .map(|view| &view.history.resource)
            .collect();
        for id in run.world.rds.resources().filter(|id| !kept.contains(id)) {
            if let Some(resource) = run.history.resources.get(id)
                && resource.is_created_by_controller
            {
                found.extend(check_is_asked_for(run, id, resource));
            }
        }
        found.extend(attachment::leaks(run));
    }
}

fn keeps_its_resource(view: &ObjectView) -> bool {
    !view.history.is_closed()
        && view.history.kind.attachment.is_none()
        && (view.history.has_object() || view.retains() || view.was_abandoned())
}

fn check_is_asked_for(
    run: RunView,
    id: &ResourceId,
    resource: &ResourceHistory,
) -> Option<Violation> {
    let truth = run.world.rds.truth(id)?;
    let creator = resource.creator.map(|index| &run.history.objects()[index]);
    if truth.is_being_deleted() || creator.is_some_and(|creator| creator.asks_for(id, truth)) {
        return None;
    }

    let message = format!("the controller made {id}, which no object owns");
    Some(Violation::new(Check::NothingLeaks, creator.map(|creator| &creator.name), message))
}
