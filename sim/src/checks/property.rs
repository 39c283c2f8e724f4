//! What a check is: a name, and hooks that the checker calls as a run goes on.

use fake_rds::Request;
use std::time::Duration;

use fake_rds::{ResourceId, Truth};

use super::Violation;
use super::effect::Effect;
use super::excuse::Excuses;
use super::history::{ReconcileEnd, ReconcileRecord};
use super::view::{ObjectView, RunView};
use crate::event::{KubeCall, RdsCall};
use crate::kube::{KubeError, ObjectRef};

/// One property of a correct controller.
///
/// A check implements the hooks that it needs, and adds its violations to `found`. Of two with the
/// same identity the first is kept, so it should add the more telling one first. What it must
/// remember between hooks goes in the object's [`CheckNotes`](super::history::CheckNotes).
///
/// Only the controller's calls reach the hooks, and `caller` is the object that it was reconciling.
#[allow(unused_variables)]
pub trait Property {
    /// Its name in scenarios and reports.
    const NAME: &'static str;
    /// What holds when it passes, for a bug report.
    const EXPECTATION: &'static str;
    /// Whether it is off unless the scenario lists it under `checks`.
    const IS_OPTIONAL: bool = false;

    // These see the history as it was before the call, because harm depends on who owned what then.

    /// A call has changed something in Kubernetes.
    fn on_kube_write(
        run: RunView,
        caller: &ObjectRef,
        call: &KubeCall,
        found: &mut Vec<Violation>,
    ) {
    }

    /// A call has created a resource that this object names.
    fn on_creation(
        view: &ObjectView,
        request: &Request,
        created: &ResourceId,
        truth: Truth,
        found: &mut Vec<Violation>,
    ) {
    }

    /// A call has changed, disrupted or deleted a resource that this object names.
    fn on_effect(view: &ObjectView, effect: &Effect, claim: Claim, found: &mut Vec<Violation>) {}

    /// The same, for a resource that no object names.
    fn on_unclaimed_effect(run: RunView, effect: &Effect, found: &mut Vec<Violation>) {}

    // These see the history with the call in it.

    /// The Kubernetes API has refused a call.
    fn after_kube_refusal(call: &KubeCall, refusal: &KubeError, found: &mut Vec<Violation>) {}

    /// A call has changed this object, or made it go.
    fn after_object_write(view: &ObjectView, call: &KubeCall, found: &mut Vec<Violation>) {}

    /// RDS has accepted or refused a write.
    fn after_rds_write(
        run: RunView,
        caller: &ObjectRef,
        call: &RdsCall,
        found: &mut Vec<Violation>,
    ) {
    }

    // These follow the reconciles.

    /// A reconcile is ending. The object's progress still has it as running.
    fn on_reconcile_end(view: &ObjectView, ending: &EndingReconcile, found: &mut Vec<Violation>) {}

    /// A reconcile has ended, and the object's progress counts it.
    fn after_reconcile(view: &ObjectView, resync: Duration, found: &mut Vec<Violation>) {}

    /// No reconcile has followed the object's last one for a resync period. Only a binary needs this.
    fn on_rest(view: &ObjectView, found: &mut Vec<Violation>) {}

    /// The controller keeps time from passing, so the run ends here.
    fn on_spin(object: &ObjectRef, spin: Spin, found: &mut Vec<Violation>) {}

    // These are called when a `settle` judges.

    /// Once, for the whole world.
    fn on_settled_world(run: RunView, found: &mut Vec<Violation>) {}

    /// For each object that exists, or whose resource does.
    fn on_settled_object(view: &ObjectView, excuses: &Excuses, found: &mut Vec<Violation>) {}

    /// For each object that has gone, and its resource too.
    fn on_closed_object(view: &ObjectView, found: &mut Vec<Violation>) {}
}

/// How an object stands to a resource that it names.
#[derive(Clone, Copy)]
pub struct Claim {
    /// The object stands for this resource. Otherwise, only a recent version of it names it.
    pub is_its_resource: bool,
    /// The object owns the resource, or the user has asked that it be adopted.
    pub may_manage: bool,
}

/// A reconcile at the moment when it ends.
pub struct EndingReconcile<'a> {
    pub reconcile: &'a ReconcileRecord,
    pub end: &'a ReconcileEnd,
    pub is_clean: bool,
    /// Nothing will start another one before the resync. `None` if only time will tell, through
    /// [`Property::on_rest`].
    pub waits_for_resync: Option<bool>,
}

/// A way in which a controller keeps time from passing.
#[derive(Clone, Copy)]
pub enum Spin {
    /// One reconcile keeps using its ports without waiting.
    NeverWaits,
    /// Each of many reconciles in a row asks for the next at once.
    RequeuesAtOnce,
}
