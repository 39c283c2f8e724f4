//! The checker of one run. It keeps the history, calls each hook of [`Property`] at its moment, and
//! collects the violations until a `settle` asks for them.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use fake_rds::{Change, Time};

use super::effect::{self, Effect};
use super::excuse::Excuses;
use super::history::{ObjectHistory, RunHistory};
use super::properties::call_each_check;
use super::property::{Claim, EndingReconcile, Property, Spin};
use super::settling::{self, Settling};
use super::view::RunView;
use super::violation::ViolationIdentity;
use super::{Check, EndState, Excused, FieldValues, Standing, Violation, WorldView, excuse};
use super::{attachment, helpers};
use crate::event::{Actor, Event, KubeCall, RdsCall, ReconcileResult};
use crate::kinds::Kinds;
use crate::kube::{Object, ObjectRef};

pub struct Checker<'a> {
    history: RunHistory<'a>,
    settling: Settling,
    resync: Duration,
    optional_checks: &'a BTreeSet<Check>,
    /// Those found since the last `settle`.
    violations: BTreeMap<ViolationIdentity, Violation>,
    /// The run cannot go on: time would hardly pass.
    pub has_seen_a_spin: bool,
}

/// What a `settle` finds.
pub struct SettleVerdict {
    pub violations: Vec<Violation>,
    pub excused: Vec<Excused>,
}

// What a run tells it and asks of it.
impl<'a> Checker<'a> {
    pub fn new(
        region: &'a str,
        kinds: &'a Kinds,
        resync: Duration,
        optional_checks: &'a BTreeSet<Check>,
    ) -> Self {
        Self {
            history: RunHistory::new(region, kinds),
            settling: Settling::default(),
            resync,
            optional_checks,
            violations: BTreeMap::new(),
            has_seen_a_spin: false,
        }
    }

    /// The object as the user last applied or patched it.
    pub fn wanted(&self, name: &ObjectRef) -> Option<&Object> {
        self.history.wanted(name)
    }

    /// Notes that the user has created or edited an object.
    pub fn user_wants(&mut self, name: &ObjectRef, wanted: Object, is_new: bool, world: WorldView) {
        if is_new {
            self.history.record_new_object(name, wanted, world.rds);
        } else {
            self.history.record_edit(name, wanted, world.rds);
        }
    }

    /// Records an event, and runs the checks that watch for it.
    pub fn observe(&mut self, event: &Event, world: WorldView) {
        let mut found = Vec::new();
        self.check_before_recording(event, world, &mut found);
        self.history.record(event, world.rds);
        self.check_after_recording(event, world, &mut found);

        for violation in found {
            self.report(violation);
        }
    }

    /// Keeps a violation for the next `settle`, unless its check is off or one with the same
    /// identity came first.
    pub fn report(&mut self, violation: Violation) {
        if !violation.check.is_optional() || self.optional_checks.contains(&violation.check) {
            self.violations.entry(violation.identity()).or_insert(violation);
        }
    }

    /// Whether a `settle` has seen enough to judge.
    pub fn can_decide(&mut self, world: WorldView) -> bool {
        let run = RunView { history: &self.history, world };
        self.settling.can_decide(run) && helpers::unmet(run).next().is_none()
    }

    /// Whether a `settle` should go on past its deadline.
    pub fn needs_overtime(&self, deadline: Time, world: WorldView) -> bool {
        self.run(world).current_objects().any(|view| settling::needs_overtime(&view, deadline))
    }

    /// The time that the user's changes need is not counted against the controller.
    pub fn end_of_needed_transitions(&self) -> Time {
        self.history.watermarks.needed_until
    }

    /// Whether the controller and a GitOps tool keep undoing each other's writes to this object.
    pub fn is_fought_over(&self, name: &ObjectRef) -> bool {
        self.history.object(name).is_some_and(ObjectHistory::is_fought_over)
    }

    /// Runs the checks that hold once the system has settled, and hands over all that has been found
    /// since the last `settle`.
    pub fn verdict(&mut self, step: usize, world: WorldView) -> SettleVerdict {
        let mut found = Vec::new();
        let excused = self.check_settled(step, world, &mut found);
        for violation in found {
            self.report(violation);
        }
        self.history.forget_slow_loops();

        let mut violations: Vec<_> = std::mem::take(&mut self.violations).into_values().collect();
        for violation in &mut violations {
            if violation.step == 0 {
                violation.step = step;
            }
        }
        violations.sort_by_key(|violation| violation.step);
        SettleVerdict { violations, excused }
    }

    /// Why nothing about this object can be tested, if it is wholly excused.
    pub fn why_untested(&self, name: &ObjectRef, world: WorldView) -> Option<String> {
        excuse::find(&self.run(world).object(name)?).why_untested()
    }

    /// That of the newest object with each name.
    pub fn standings(&self, world: WorldView) -> BTreeMap<ObjectRef, Standing> {
        let objects = self.run(world).objects();
        objects.map(|view| (view.history.name.clone(), Standing::of(&view))).collect()
    }

    pub fn end_state(&self, world: WorldView) -> EndState {
        EndState::of(self.run(world))
    }

    /// The fields of the objects whose resources have changed, and then those of `object`.
    pub fn field_values<'s>(
        &'s self,
        object: Option<&'s ObjectRef>,
        changes: &'s [Change],
        world: WorldView<'s>,
    ) -> impl Iterator<Item = (&'s ObjectRef, Vec<(&'s str, FieldValues)>)> {
        let run = self.run(world);
        let has_changed = move |history: &&ObjectHistory| {
            changes.iter().any(|change| change.resource == history.resource)
        };
        let owners = run.history.objects().iter().filter(has_changed).map(|history| &history.name);
        owners
            .chain(object)
            .filter_map(move |name| run.object(name))
            .map(|view| (&view.history.name, FieldValues::of_each_field(&view)))
    }
}

// When each hook is called.
impl Checker<'_> {
    fn run<'s>(&'s self, world: WorldView<'s>) -> RunView<'s> {
        RunView { history: &self.history, world }
    }

    fn check_before_recording(
        &mut self,
        event: &Event,
        world: WorldView,
        found: &mut Vec<Violation>,
    ) {
        match event {
            Event::Kube(call @ KubeCall { by: Actor::Controller(caller), .. })
                if call.changed_something() =>
            {
                let run = self.run(world);
                call_each_check!(on_kube_write(run, caller, call, found));
            }
            Event::Rds(call @ RdsCall { by: Actor::Controller(caller), .. }) => {
                self.check_creations(caller, call, world, found);
                for effect in Effect::all_of(caller, call) {
                    self.check_effect(&effect, world, found);
                }
            }
            _ => {}
        }
    }

    fn check_after_recording(
        &mut self,
        event: &Event,
        world: WorldView,
        found: &mut Vec<Violation>,
    ) {
        match event {
            Event::Kube(call @ KubeCall { by: Actor::Controller(_), .. }) => {
                self.check_kube_call(call, world, found);
            }
            Event::Rds(call @ RdsCall { by: Actor::Controller(caller), .. })
                if call.request.is_write() =>
            {
                let run = self.run(world);
                call_each_check!(after_rds_write(run, caller, call, found));
            }
            Event::ReconcileEnded(result) => self.end_reconcile(result, world, found),
            Event::Rested(object) => {
                if let Some(view) = self.run(world).object(object) {
                    call_each_check!(on_rest(&view, found));
                }
            }
            Event::Spun(object) => self.note_spin(object, Spin::NeverWaits, found),
            _ => {}
        }
    }

    fn check_creations(
        &self,
        caller: &ObjectRef,
        call: &RdsCall,
        world: WorldView,
        found: &mut Vec<Violation>,
    ) {
        for (created, truth) in effect::creations(call) {
            if let Some(index) = self.history.creator_of(created, caller) {
                let view = self.run(world).object_at(index);
                call_each_check!(on_creation(&view, &call.request, created, truth, found));
            }
        }
    }

    fn check_effect(&mut self, effect: &Effect, world: WorldView, found: &mut Vec<Violation>) {
        let run = self.run(world);
        if effect.leaves_global_cluster_to_go(run) {
            return;
        }
        if let Some((index, changes)) = attachment::responsible_for(run, effect) {
            found.extend(attachment::check(&run.object_at(index), effect.resource, &changes));
            let added = changes.added.into_iter().map(|entry| (effect.resource.clone(), entry));
            self.history.object_at_mut(index).attached.extend(added);
            return;
        }
        let Some(index) = run.history.responsible_for(effect.resource, effect.caller) else {
            call_each_check!(on_unclaimed_effect(run, effect, found));
            return;
        };

        let view = run.object_at(index);
        let is_its_resource = view.history.resource == *effect.resource;
        let may_manage =
            if is_its_resource { view.history.may_manage() } else { view.history.asks_to_adopt() };
        let claim = Claim { is_its_resource, may_manage };
        call_each_check!(on_effect(&view, effect, claim, found));

        if effect.begins_deletion() {
            let history = self.history.object_at_mut(index);
            history.was_deleted_while_wanted |= history.is_wanted() && may_manage;
            history.version_at_deletion = Some(history.version_at_reconcile);
        }
    }

    fn check_kube_call(&self, call: &KubeCall, world: WorldView, found: &mut Vec<Violation>) {
        if let Some(refusal) = &call.error {
            call_each_check!(after_kube_refusal(call, refusal, found));
        } else if call.changed_something()
            && let Some(view) = self.run(world).object(&call.object)
        {
            call_each_check!(after_object_write(&view, call, found));
        }
    }

    fn end_reconcile(
        &mut self,
        result: &ReconcileResult,
        world: WorldView,
        found: &mut Vec<Violation>,
    ) {
        let Some(index) = self.history.index_of(&result.object) else { return };
        let view = self.run(world).object_at(index);
        let Some(reconcile) = &view.history.progress.running else { return };

        let end = settling::reconcile_end(&view, reconcile);
        let waits_for_resync = result
            .next
            .map(|next| !next.is_woken && next.requeue.is_none_or(|delay| delay >= self.resync));
        let is_clean = reconcile.ends_clean(&end);
        let ending = EndingReconcile { reconcile, end: &end, is_clean, waits_for_resync };
        call_each_check!(on_reconcile_end(&view, &ending, found));

        let progress = &mut self.history.object_at_mut(index).progress;
        progress.end_reconcile(&end, result);
        if progress.has_just_become_a_spin() {
            self.note_spin(&result.object, Spin::RequeuesAtOnce, found);
        }

        let view = self.run(world).object_at(index);
        call_each_check!(after_reconcile(&view, self.resync, found));
    }

    fn note_spin(&mut self, object: &ObjectRef, spin: Spin, found: &mut Vec<Violation>) {
        self.has_seen_a_spin = true;
        call_each_check!(on_spin(object, spin, found));
    }

    /// Returns the excuses that the checks allowed.
    fn check_settled(
        &self,
        step: usize,
        world: WorldView,
        found: &mut Vec<Violation>,
    ) -> Vec<Excused> {
        let run = self.run(world);
        call_each_check!(on_settled_world(run, found));

        let mut excused = Vec::new();
        for view in run.current_objects() {
            if view.history.is_closed() {
                call_each_check!(on_closed_object(&view, found));
                continue;
            }

            let excuses = excuse::find(&view);
            call_each_check!(on_settled_object(&view, &excuses, found));
            for reason in excuses.reasons() {
                let object = view.history.name.clone();
                let is_stopped = matches!(excuses, Excuses::Stopped { .. });
                excused.push(Excused { step, object, reason: reason.to_owned(), is_stopped });
            }
        }
        excused
    }
}
