//! Plays the user's part: one step after another.

use std::collections::BTreeMap;
use std::time::Duration;

use fake_rds::{MASK, Rds, Time};
use serde_json::Value;

use super::World;
use super::assertion::mismatches;
use super::trace::Trace;
use crate::checks::{Check, Excused, Judge, Scene, Violation};
use crate::error::{Error, Place};
use crate::event::{Actor, Event};
use crate::json;
use crate::kube::apply::three_way_patch;
use crate::kube::{KubeRequest, Object, ObjectRef, Verb, encode_string_data};
use crate::scenario::{Assertion, RdsCall, Scenario, Step};

/// Ends a run whose controller never lets time move much. A week of a thousand quiet objects takes
/// a third of this.
const MOST_EVENTS: u64 = 20_000_000;

/// What came of one seed.
pub struct Run {
    pub violations: Vec<Violation>,
    pub excused: Vec<Excused>,
    pub digest: u64,
    pub trace: Vec<u8>,
    pub reconciles: u64,
    pub rds_calls: u64,
    pub virtual_time: Duration,
}

pub struct Player<'a> {
    pub world: &'a mut dyn World,
    pub judge: Judge<'a>,
    pub scenario: &'a Scenario,
    trace: Trace,
    step: usize,
    place: &'a Place,
    last_applied: BTreeMap<ObjectRef, Value>,
    controllers_calls: BTreeMap<&'static str, u64>,
    reconciles: u64,
    events_seen: u64,
}

pub fn play(
    scenario: &Scenario,
    controller: &str,
    seed: u64,
    keeps_trace: bool,
    world: &mut dyn World,
) -> Result<Run, Error> {
    let mut player = Player {
        world,
        judge: Judge::new(&scenario.region, scenario.resync, &scenario.optional_checks),
        scenario,
        trace: Trace::new(keeps_trace, &scenario.name, controller, seed),
        step: 0,
        place: &scenario.steps[0].0,
        last_applied: BTreeMap::new(),
        controllers_calls: BTreeMap::new(),
        reconciles: 0,
        events_seen: 0,
    };
    let (mut violations, mut excused) = (Vec::new(), Vec::new());
    for (number, (place, step)) in (1..).zip(&scenario.steps) {
        (player.step, player.place) = (number, place);
        player.world.events().push(Event::Step { number, name: step.name() });
        player.digest_events()?;
        player.take(step)?;
        if matches!(step, Step::Settle) {
            let verdict = player.with_scene(|judge, scene| judge.verdict(number, scene));
            excused.extend(verdict.excused);
            violations = verdict.violations;
            if !violations.is_empty() {
                break;
            }
        }
    }
    Ok(Run {
        violations,
        excused,
        digest: player.trace.digest,
        trace: if keeps_trace { player.trace.lines } else { Vec::new() },
        reconciles: player.reconciles,
        rds_calls: player.controllers_calls.values().sum(),
        virtual_time: player.world.now().elapsed(),
    })
}

impl<'a> Player<'a> {
    pub fn with_scene<T>(&mut self, look: impl FnOnce(&mut Judge<'a>, Scene) -> T) -> T {
        let rds = self.world.rds().lock();
        look(&mut self.judge, Scene { rds: &rds, cluster: self.world })
    }

    /// Lets one thing happen. Returns false once `limit` is reached.
    pub fn advance(&mut self, limit: Time) -> Result<bool, Error> {
        if self.events_seen > MOST_EVENTS {
            let message = format!(
                "the controller never rests: the run was cut off after {MOST_EVENTS} events"
            );
            self.judge.report(Violation::new(Check::Settles, None, message));
            return Ok(false);
        }
        let happened = self.world.step(limit)?;
        self.digest_events().map(|()| happened)
    }

    fn digest_events(&mut self) -> Result<(), Error> {
        let mut events = std::mem::take(self.world.events());
        for event in events.drain(..) {
            self.events_seen += 1;
            self.trace.record(self.world.now(), &event);
            match &event {
                Event::PassStarted(_) => self.reconciles += 1,
                Event::Rds(call) => {
                    // No verdict can rest on what the fake does not know.
                    if let Some(error) =
                        call.error.as_ref().filter(|error| error.is_not_implemented())
                    {
                        return Err(self.place.error(&error.message));
                    }
                    if matches!(call.by, Actor::Controller(_)) {
                        *self.controllers_calls.entry(call.request.action()).or_default() += 1;
                    }
                }
                _ => {}
            }
            self.with_scene(|judge, scene| judge.observe(&event, scene));
        }
        *self.world.events() = events;
        Ok(())
    }

    fn wait(&mut self, duration: Duration) -> Result<(), Error> {
        let until = self.world.now() + duration;
        while self.advance(until)? {}
        Ok(())
    }

    /// The controller runs on while the user types.
    fn pause(&mut self) -> Result<(), Error> {
        let pause = self.world.users_pause();
        self.wait(pause)
    }

    fn fail(&mut self, violation: Violation) {
        self.judge.report(Violation { step: self.step, ..violation });
    }

    fn take(&mut self, step: &Step) -> Result<(), Error> {
        match step {
            Step::Apply(manifests) => {
                manifests.iter().try_for_each(|manifest| self.apply(manifest))
            }
            Step::Patch { object, merge } => {
                self.pause()?;
                let mut wanted = self.judge.wanted(object).map(Object::to_json).unwrap_or_default();
                json_patch::merge(&mut wanted, merge);
                self.write(KubeRequest::new(Verb::Patch, object, merge.clone()), Some(wanted))
            }
            Step::Delete { objects, wait } => {
                for object in objects {
                    self.pause()?;
                    self.write(KubeRequest::new(Verb::Delete, object, Value::Null), None)?;
                }
                if *wait { self.settle(Some(objects)) } else { Ok(()) }
            }
            Step::Settle => self.settle(None),
            Step::Wait(duration) => self.wait(*duration),
            Step::Restart => {
                self.pause()?;
                self.world.restart_controller()?;
                self.digest_events()
            }
            Step::Rds { call, error } => {
                self.pause()?;
                let (action, outcome) = (call.request.action(), self.call_rds(call)?);
                let message = match (outcome, error) {
                    (Ok(_), None) => return Ok(()),
                    (Err(refusal), Some(code)) if refusal.code == *code => return Ok(()),
                    (Ok(_), Some(code)) => {
                        format!("{action} succeeded, but was to fail with {code}")
                    }
                    (Err(refusal), _) => format!("{action} failed with {refusal}"),
                };
                self.fail(Violation::new(Check::Assertion, None, message));
                Ok(())
            }
            Step::Existing(import) => {
                let region = &self.scenario.region;
                self.change_rds(|rds| drop(rds.import(region, import)))
            }
            Step::Event { kind, target, region } => {
                let region = region.as_ref().unwrap_or(&self.scenario.region);
                if let Err(refusal) = self.change_rds(|rds| rds.trigger(region, *kind, target))? {
                    let message = format!("the event cannot happen: {}", refusal.message);
                    self.fail(Violation::new(Check::Assertion, None, message));
                }
                Ok(())
            }
            Step::Assert(assertion) => {
                self.check(assertion)?.into_iter().for_each(|violation| self.fail(violation));
                Ok(())
            }
        }
    }

    fn change_rds<T>(&mut self, change: impl FnOnce(&mut Rds) -> T) -> Result<T, Error> {
        self.pause()?;
        let mut rds = self.world.rds().lock();
        let (outcome, changes) = (change(&mut rds), rds.take_changes());
        drop(rds);
        self.world.events().push(Event::Outside(changes));
        self.digest_events().map(|()| outcome)
    }

    fn apply(&mut self, manifest: &Object) -> Result<(), Error> {
        self.pause()?;
        let (name, mut manifest) = (ObjectRef::of(manifest), manifest.to_json());
        if name.is_secret() {
            encode_string_data(&mut manifest);
        }
        let last_applied =
            self.last_applied.insert(name.clone(), manifest.clone()).unwrap_or_default();
        let Some(live) = self.world.object(&name) else {
            return self
                .write(KubeRequest::new(Verb::Create, &name, manifest.clone()), Some(manifest));
        };
        let mut wanted = self.judge.wanted(&name).map(Object::to_json).unwrap_or_default();
        let changes = three_way_patch(&last_applied, &manifest, &wanted);
        json_patch::merge(&mut wanted, &changes);
        let patch = three_way_patch(&last_applied, &manifest, &live);
        self.write(KubeRequest::new(Verb::Patch, &name, patch), Some(wanted))
    }

    /// `wanted` is what the user wants of the object if the write succeeds.
    fn write(&mut self, request: KubeRequest, wanted: Option<Value>) -> Result<(), Error> {
        let (verb, name) = (request.verb, request.object.clone());
        match (self.world.call_kube_as_user(request)?, wanted) {
            (Ok(_), Some(mut wanted)) => {
                if name.is_secret() {
                    encode_string_data(&mut wanted);
                }
                self.with_scene(|judge, scene| {
                    judge.user_wants(&name, wanted.into(), verb == Verb::Create, scene)
                });
            }
            (Ok(_), None) => {}
            (Err(refusal), _) => {
                let message = format!("the Kubernetes API refused the step: {refusal}");
                self.fail(
                    Violation::new(Check::Assertion, Some(&name), message).naming(refusal.fields),
                );
            }
        }
        self.digest_events()
    }

    fn call_rds(
        &mut self,
        call: &RdsCall,
    ) -> Result<Result<fake_rds::Reply, fake_rds::Error>, Error> {
        let region = call.region.as_ref().unwrap_or(&self.scenario.region);
        let outcome = self.world.call_rds_as_user(region, call.request.clone())?;
        self.digest_events().map(|()| outcome)
    }

    fn check(&mut self, assertion: &Assertion) -> Result<Option<Violation>, Error> {
        let failure = |object, message: String| Violation::new(Check::Assertion, object, message);
        Ok(match assertion {
            Assertion::Absent(name) => {
                self.world.object(name).map(|_| failure(Some(name), "it still exists".to_owned()))
            }
            Assertion::Contains { object: name, pattern } => {
                let Some(object) = self.world.object(name) else {
                    return Ok(Some(failure(Some(name), "it does not exist".to_owned())));
                };
                let mut found = mismatches(pattern, &object);
                for mismatch in found.iter_mut().filter(|_| name.is_secret()) {
                    let values = [&mut mismatch.wanted, &mut mismatch.actual].into_iter();
                    values
                        .filter(|value| !json::is_empty(value))
                        .for_each(|value| *value = MASK.into());
                }
                let message = "it does not contain what the step asserts".to_owned();
                (!found.is_empty()).then(|| failure(Some(name), message).showing(found))
            }
            Assertion::Reply { call, pattern } => {
                match (call.request.action(), self.call_rds(call)?) {
                    (action, Err(refusal)) => {
                        Some(failure(None, format!("{action} failed with {refusal}")))
                    }
                    (action, Ok(reply)) => {
                        let found = mismatches(pattern, &reply);
                        let message =
                            format!("the reply to {action} does not contain what the step asserts");
                        (!found.is_empty()).then(|| failure(None, message).showing(found))
                    }
                }
            }
            Assertion::Calls { action, count } => {
                let made = self.controllers_calls.get(action).copied().unwrap_or_default();
                let (bound, limit) = if made < *count.start() {
                    ("at least", count.start())
                } else {
                    ("at most", count.end())
                };
                let message =
                    format!("calls of {action}: {made}, but the step asserts {bound} {limit}");
                (!count.contains(&made)).then(|| failure(None, message))
            }
        })
    }
}
