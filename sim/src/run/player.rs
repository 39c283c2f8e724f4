//! Plays one run: takes the user's steps in a world, and shows the checks all that happens.
//!
//! # Flow
//!
//! [`play`] takes the scenario's steps in order. Before each change that the user makes, the world
//! runs on for a random pause, so the seed decides how steps and reconciles interleave.
//!
//! [`Player::advance`] moves the world on, one thing at a time. After each, and after each of the
//! user's calls, the player drains the world's events into the trace, the counters, the checker and
//! the timeline.
//!
//! Violations collect in the checker until a `settle` step asks for a verdict. The run ends with the
//! first verdict that has any, or else with the last step, which is always a `settle`. A run that
//! keeps a [`Journal`] puts its violations there, and goes on.
//!
//! # Guarantees
//!
//! - The pauses have a random stream of their own, so no other component's draws can shift them.
//! - The trace and the checker see every event once, in the same order.
//! - A write changes what the user wants only if the Kubernetes API accepts it.
//! - A controller that never rests cannot hold the run up for ever: it is cut off, and fails `settles`.
//! - A step that goes wrong is a violation. An [`Error`] means that there can be no verdict: the world
//!   broke, a signal came, or a call needed something that the fake RDS does not implement.

use std::collections::BTreeMap;
use std::time::Duration;

use fake_rds::{Rds, Reply, SeededRng, Time};
use serde_json::Value;

use super::calls::CallCounts;
use super::gitops::GitOps;
use super::journal::Journal;
use super::settle::{Until, settle};
use super::timeline::Recorder;
use super::{RunResult, assertion, untested};
use crate::base::error::Error;
use crate::base::interrupt;
use crate::base::source::Span;
use crate::checks::{Check, Checker, KubeView, Violation, WorldView};
use crate::event::trace::Trace;
use crate::event::{Actor, Event};
use crate::kube::apply::three_way_patch;
use crate::kube::{KubeRequest, Object, ObjectRef, Verb, encode_string_data};
use crate::scenario::{Scenario, ScriptedCall, Step};
use crate::world::streams::{self, Latency};
use crate::world::{RunConfig, World};

/// Ends a run whose controller never lets time move much. A week of a thousand quiet objects takes
/// a third of this.
const MOST_EVENTS: u64 = 20_000_000;

/// `controller` is the name that the trace gives it.
pub fn play(config: RunConfig, controller: &str, world: &mut World) -> Result<RunResult, Error> {
    let scenario = config.scenario;
    world.injector().upgrades_to_come = scenario.predecessors().count();
    let mut player = Player::new(config, controller, world);

    let last_step = config.baseline_until.unwrap_or(usize::MAX);
    for (number, (span, step)) in (1..=last_step).zip(&scenario.steps) {
        player.run.last_step = number;
        player.span = span;
        player.announce(Event::Step { number, name: step.name() })?;
        player.take_step(step)?;
        if !player.run.violations.is_empty() {
            break;
        }
    }
    Ok(player.finish())
}

/// A run in progress.
pub struct Player<'a, 'w> {
    pub scenario: &'a Scenario,
    pub world: &'a mut World<'w>,
    pub checker: Checker<'a>,
    /// The result so far.
    pub run: RunResult,
    pub calls: CallCounts,
    pub gitops: Option<GitOps>,
    is_baseline_run: bool,
    keeps_conduct: bool,
    /// Where the current step is in the scenario's file.
    span: &'a Span,
    /// Draws the user's pauses.
    rng: SeededRng,
    /// What `kubectl apply` would keep in an annotation on each object.
    last_applied: BTreeMap<ObjectRef, Value>,
    trace: Trace,
    timeline: Option<Recorder>,
    events_seen: u64,
    chaos_faults_seen: u64,
}

impl<'a, 'w> Player<'a, 'w> {
    fn new(config: RunConfig<'a>, controller: &str, world: &'a mut World<'w>) -> Self {
        let scenario = config.scenario;
        let (first_span, _) = &scenario.steps[0];
        Self {
            scenario,
            checker: Checker::new(
                &scenario.region,
                &scenario.kinds,
                world.resync(),
                &scenario.optional_checks,
            ),
            world,
            run: RunResult {
                journal: scenario
                    .journal_after
                    .map(|_| Journal { seed: config.seed, ..Journal::default() }),
                ..RunResult::default()
            },
            calls: CallCounts::new(config.has_chaos, scenario),
            gitops: None,
            is_baseline_run: config.baseline_until.is_some(),
            keeps_conduct: config.keeps_conduct,
            span: first_span,
            rng: SeededRng::new(config.seed, streams::USER),
            last_applied: BTreeMap::new(),
            trace: Trace::new(config.keeps_trace, &scenario.name, controller, config.seed),
            timeline: config.keeps_timeline.then(Recorder::default),
            events_seen: 0,
            chaos_faults_seen: 0,
        }
    }

    fn finish(mut self) -> RunResult {
        let needs_baseline_run = self.run.faults_fired > 0
            && self.run.journal.is_none()
            && self.scenario.settles_between_changes();
        if needs_baseline_run || self.is_baseline_run {
            self.run.end_state = Some(self.with_checker(|checker, world| checker.end_state(world)));
        }

        RunResult {
            digest: self.trace.digest(),
            trace: self.trace.into_lines(),
            timeline: self.timeline.map(|recorder| recorder.finish(self.world.now())),
            rds_calls: self.calls.total(),
            virtual_time: self.world.now().elapsed(),
            notes: self.world.notes(),
            ..self.run
        }
    }

    // Steps

    fn take_step(&mut self, step: &Step) -> Result<(), Error> {
        match step {
            Step::Apply(manifests) => {
                for manifest in manifests {
                    self.apply(manifest)?;
                }
            }
            Step::Patch { object, merge, is_optional } => {
                self.patch(object, merge, *is_optional)?;
            }
            Step::Delete { objects, wait, is_optional } => {
                self.delete(objects, *is_optional)?;
                if *wait {
                    settle(self, Until::Gone(objects))?;
                }
            }
            Step::Settle => {
                settle(self, Until::Quiet)?;
                self.reach_verdict();
            }
            Step::Fault(_) if self.is_baseline_run => {}
            Step::Fault(fault) => {
                self.world.injector().arm(self.run.last_step, *fault);
                self.announce(Event::FaultArmed)?;
            }
            Step::Wait(duration) => self.wait(*duration)?,
            Step::Restart => {
                self.pause()?;
                self.world.restart_controller()?;
                self.drain_events()?;
            }
            Step::Upgrade { .. } => {
                self.pause()?;
                self.world.upgrade_controller()?;
                self.world.injector().upgrades_to_come -= 1;
                self.drain_events()?;
            }
            Step::GitOps(period) => {
                self.gitops = period.map(|period| GitOps::start(period, self.world.now()));
            }
            Step::Rds { call, error, is_optional } => {
                self.call_rds_expecting(call, error.as_deref(), *is_optional)?;
            }
            Step::Existing(import) => {
                let region = &self.scenario.region;
                self.change_rds(|rds| rds.import(region, import))?;
            }
            Step::Event { kind, target, details, region, is_optional } => {
                let region = region.as_ref().unwrap_or(&self.scenario.region);
                let result =
                    self.change_rds(|rds| rds.trigger_with(region, *kind, target, details))?;
                if let Err(refusal) = result
                    && !is_optional
                {
                    let message = format!("the event cannot happen: {}", refusal.message);
                    self.fail_step(Violation::new(Check::Assertion, None, message));
                }
            }
            Step::Assert(asserted) => {
                if let Some(violation) = assertion::check(self, asserted)? {
                    self.fail_step(violation);
                }
            }
        }
        Ok(())
    }

    /// As a client-side `kubectl apply` does.
    fn apply(&mut self, manifest: &Object) -> Result<(), Error> {
        self.pause()?;

        let name = ObjectRef::of(manifest);
        let mut manifest = manifest.to_json();
        if name.is_secret() {
            encode_string_data(&mut manifest);
        }
        let last_applied =
            self.last_applied.insert(name.clone(), manifest.clone()).unwrap_or_default();

        let Some(live) = self.world.object(&name) else {
            let request = KubeRequest::new(Verb::Create, &name, manifest.clone());
            return self.write(request, Some(manifest));
        };

        // The controller may have edited the live object, so each side needs its own patch.
        let mut desired = self.desired(&name);
        let desired_patch = three_way_patch(&last_applied, &manifest, &desired);
        json_patch::merge(&mut desired, &desired_patch);
        let live_patch = three_way_patch(&last_applied, &manifest, &live);
        self.write(KubeRequest::new(Verb::Patch, &name, live_patch), Some(desired))
    }

    fn patch(&mut self, name: &ObjectRef, patch: &Value, is_optional: bool) -> Result<(), Error> {
        self.pause()?;
        if is_optional && self.world.object(name).is_none() {
            return Ok(());
        }

        let mut desired = self.desired(name);
        json_patch::merge(&mut desired, patch);
        self.write(KubeRequest::new(Verb::Patch, name, patch.clone()), Some(desired))
    }

    fn delete(&mut self, names: &[ObjectRef], is_optional: bool) -> Result<(), Error> {
        untested::check(self, names);
        for name in names {
            self.pause()?;
            if is_optional && self.world.object(name).is_none() {
                continue;
            }
            self.write(KubeRequest::new(Verb::Delete, name, Value::Null), None)?;
        }
        Ok(())
    }

    /// The `rds` step. `error_code` is the refusal that the call must meet, if any.
    fn call_rds_expecting(
        &mut self,
        call: &ScriptedCall,
        error_code: Option<&str>,
        is_optional: bool,
    ) -> Result<(), Error> {
        self.pause()?;

        let action = call.request.action();
        let message = match (self.call_rds(call)?, error_code) {
            (Ok(_), None) => return Ok(()),
            (Ok(_), Some(code)) => format!("{action} succeeded, but was to fail with {code}"),
            (Err(refusal), Some(code)) if refusal.code == code => return Ok(()),
            (Err(_), None) if is_optional => return Ok(()),
            (Err(refusal), _) => format!("{action} failed with {refusal}"),
        };
        self.fail_step(Violation::new(Check::Assertion, None, message));
        Ok(())
    }

    // Verdicts

    /// Notes a violation by the current step. It counts at the next verdict.
    pub fn fail_step(&mut self, violation: Violation) {
        self.checker.report(Violation { step: self.run.last_step, ..violation });
    }

    fn reach_verdict(&mut self) {
        let scenario = self.scenario;
        let step = self.run.last_step;
        self.calls.forget_recent();
        if step == scenario.steps.len() {
            untested::check(self, scenario.managed.iter().map(|(name, _)| name));
            self.report_unfired_faults();
        }

        let verdict = self.with_checker(|checker, world| checker.verdict(step, world));
        self.run.excused.extend(verdict.excused);

        let is_journaling = self.is_journaling();
        let Some(journal) = &mut self.run.journal else {
            self.run.violations = verdict.violations;
            return;
        };
        let checkpoint = if is_journaling { &mut journal.after } else { &mut journal.before };
        let rds = self.world.rds().lock();
        let world = WorldView { rds: &rds, kube: self.world };
        checkpoint.update(&self.checker, world, verdict.violations);
    }

    fn is_journaling(&self) -> bool {
        self.scenario.journal_after.is_some_and(|step| self.run.last_step > step)
    }

    fn report_unfired_faults(&mut self) {
        for (step, kind) in self.world.injector().unfired() {
            let message = format!("the fault `{kind}` never fired");
            let violation = Violation::new(Check::Assertion, None, message);
            self.checker.report(Violation { step, ..violation });
        }
    }

    /// Lends `ask` the checker and a view of the world. RDS is locked meanwhile.
    pub fn with_checker<T>(&mut self, ask: impl FnOnce(&mut Checker<'a>, WorldView) -> T) -> T {
        let rds = self.world.rds().lock();
        ask(&mut self.checker, WorldView { rds: &rds, kube: self.world })
    }

    // The user's calls

    /// What the user wants of the object so far, or null.
    fn desired(&self, name: &ObjectRef) -> Value {
        self.checker.wanted(name).map(Object::to_json).unwrap_or_default()
    }

    /// `desired` is what the user wants of the object if the write succeeds.
    fn write(&mut self, request: KubeRequest, desired: Option<Value>) -> Result<(), Error> {
        let name = request.object.clone();
        let is_new = request.verb == Verb::Create;

        if let Err(refusal) = self.world.call_kube_as(Actor::User, request)? {
            let message = format!("the Kubernetes API refused the step: {refusal}");
            let violation = Violation::new(Check::Assertion, Some(&name), message);
            self.fail_step(violation.naming(refusal.fields));
        } else if let Some(mut desired) = desired {
            if name.is_secret() {
                encode_string_data(&mut desired);
            }
            self.with_checker(|checker, world| {
                checker.user_wants(&name, desired.into(), is_new, world);
            });
        }
        self.drain_events()
    }

    /// The inner error is RDS's refusal.
    pub fn call_rds(
        &mut self,
        call: &ScriptedCall,
    ) -> Result<Result<Reply, fake_rds::Error>, Error> {
        let region = call.region.as_ref().unwrap_or(&self.scenario.region);
        let result = self.world.call_rds_as_user(region, call.request.clone())?;
        self.drain_events()?;
        Ok(result)
    }

    /// Changes RDS directly, in a way that no API call could.
    fn change_rds<T>(&mut self, change: impl FnOnce(&mut Rds) -> T) -> Result<T, Error> {
        self.pause()?;

        let mut rds = self.world.rds().lock();
        let result = change(&mut rds);
        let changes = rds.take_changes();
        drop(rds);

        self.announce(Event::OutsideChange(changes))?;
        Ok(result)
    }

    // Time

    /// The controller runs on while the user types.
    fn pause(&mut self) -> Result<(), Error> {
        let pause = Latency::USER.draw(&mut self.rng);
        self.wait(pause)
    }

    pub fn wait(&mut self, duration: Duration) -> Result<(), Error> {
        let until = self.world.now() + duration;
        while self.advance(until)? {}
        Ok(())
    }

    /// Lets one thing happen. Returns false once `limit` is reached, or the run has been cut off.
    pub fn advance(&mut self, limit: Time) -> Result<bool, Error> {
        interrupt::check()?;
        if self.checker.has_seen_a_spin {
            return Ok(false);
        }
        if self.events_seen > MOST_EVENTS {
            let message = format!(
                "the controller never rests: the run was cut off after {MOST_EVENTS} events"
            );
            self.checker.report(Violation::new(Check::Settles, None, message));
            return Ok(false);
        }

        let has_advanced = self.step_world(limit)?;
        self.drain_events()?;
        Ok(has_advanced)
    }

    /// As [`World::step`], but a GitOps sync also counts as something that can happen.
    fn step_world(&mut self, limit: Time) -> Result<bool, Error> {
        match &mut self.gitops {
            Some(gitops) if gitops.next_sync <= limit => {
                let sync_time = gitops.next_sync.max(self.world.now());
                if !self.world.step(sync_time)? {
                    gitops.sync(self.scenario, self.world, &self.checker)?;
                }
                Ok(true)
            }
            _ => self.world.step(limit),
        }
    }

    // Events

    /// Adds an event of the player's own, after those that the world already has.
    fn announce(&mut self, event: Event) -> Result<(), Error> {
        self.world.events().push(event);
        self.drain_events()
    }

    fn drain_events(&mut self) -> Result<(), Error> {
        let mut events = std::mem::take(self.world.events());
        for event in events.drain(..) {
            self.observe(&event)?;
        }
        // The world gets its buffer back, to save an allocation on each step.
        *self.world.events() = events;
        Ok(())
    }

    fn observe(&mut self, event: &Event) -> Result<(), Error> {
        self.trace.record(self.world.now(), event);

        // No verdict can rest on what the fake does not know.
        if let Event::Rds(call) = event
            && let Some(error) = &call.error
            && error.is_not_implemented()
        {
            return Err(self.span.error(&error.message));
        }

        self.count(event);
        if self.keeps_conduct {
            self.run.conduct.record(self.run.last_step, event);
        }
        if self.is_journaling()
            && let Some(journal) = &mut self.run.journal
        {
            journal.record(event);
        }
        self.with_checker(|checker, world| checker.observe(event, world));
        if let Some(timeline) = &mut self.timeline {
            let rds = self.world.rds().lock();
            timeline.record(event, &self.checker, WorldView { rds: &rds, kube: self.world });
        }
        Ok(())
    }

    fn count(&mut self, event: &Event) {
        self.events_seen += 1;
        match event {
            Event::ReconcileStarted { .. } => self.run.reconciles += 1,
            Event::Fault(kind, object) => {
                // The event does not say whether chaos or a `fault` step caused it.
                if self.chaos_faults_seen < self.world.injector().fired_by_chaos {
                    self.chaos_faults_seen += 1;
                    self.calls.record_chaos(*kind, object);
                }
                self.run.faults_fired += 1;
                self.run.kinds_of_fault.insert(*kind);
            }
            Event::Rds(call) => {
                if let Actor::Controller(object) = &call.by {
                    self.calls.record(object, call);
                }
            }
            _ => {}
        }

        let statuses = event.changes().iter().filter_map(|change| change.status.clone());
        self.run.statuses.extend(statuses);
    }
}
