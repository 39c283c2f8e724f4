//! The simulated world: an agenda on virtual time. Every call and watch event takes a seeded time,
//! which decides how objects, the user and RDS's transitions interleave.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::rc::Rc;
use std::task::{Poll, Waker};
use std::time::Duration;

use fake_rds::{Dice, Reply, Request, SharedRds, Time};

use super::queue::WorkQueue;
use super::task::{Call, Mailbox, Task};
use super::{Cloud, World};
use crate::checks::Cluster;
use crate::error::Error;
use crate::event::{Actor, Event, KubeCall, PassEnd};
use crate::kube::{ApiServer, KubeError, KubeRequest, Object, ObjectRef};
use crate::reconciler::{Action, Context, DynController, Subject};
use crate::scenario::Scenario;

/// The fake numbers its streams from 0, and these count down from the other end.
const LATENCY_STREAM: u64 = u64::MAX;
const USER_STREAM: u64 = u64::MAX - 1;
const CONTROLLER_STREAM: u64 = u64::MAX - 2;

/// In milliseconds: the usual range, and that of one call in eight.
type Latency = [RangeInclusive<u64>; 2];
const KUBE: Latency = [1..=15, 15..=200];
const RDS: Latency = [30..=250, 250..=1500];
const USER: Latency = [5..=150, 150..=3000];
const START_UP: Latency = [200..=1000, 1000..=5000];

fn draw(dice: &mut Dice, [usual, slow]: Latency) -> Duration {
    let range = if dice.one_in(8) { slow } else { usual };
    Duration::from_millis(dice.within(range))
}

pub fn users_dice(seed: u64) -> Dice {
    Dice::new(seed, USER_STREAM)
}

pub fn draw_users_pause(dice: &mut Dice) -> Duration {
    draw(dice, USER)
}

enum Due {
    WatchEvent(ObjectRef),
    Timer(ObjectRef),
    Call { task: u64, call: Call },
}

pub struct Simulation<'a> {
    scenario: &'a Scenario,
    subject: &'a Subject,
    cloud: &'a mut Cloud,
    api: ApiServer,
    now: Time,
    latencies: Dice,
    user: Dice,
    region: Rc<str>,
    mailbox: Rc<Mailbox>,
    events: Vec<Event>,
    /// Numbers tasks and agenda entries.
    serial: u64,

    // These die with the controller.
    controller: Rc<dyn DynController>,
    queue: WorkQueue,
    tasks: BTreeMap<u64, Task>,
    agenda: BTreeMap<(Time, u64), Due>,
}

impl<'a> Simulation<'a> {
    pub fn new(
        scenario: &'a Scenario,
        subject: &'a Subject,
        cloud: &'a mut Cloud,
        seed: u64,
    ) -> Self {
        cloud.reset(seed);
        let controller = subject.start();
        Self {
            scenario,
            subject,
            cloud,
            api: ApiServer::new(scenario.schemas.clone()),
            now: Time::START,
            latencies: Dice::new(seed, LATENCY_STREAM),
            user: users_dice(seed),
            region: scenario.region.as_str().into(),
            mailbox: Rc::new(Mailbox::new(Dice::new(seed, CONTROLLER_STREAM))),
            events: Vec::new(),
            serial: 0,
            queue: WorkQueue::new(controller.queue_settings()),
            controller,
            tasks: BTreeMap::new(),
            agenda: BTreeMap::new(),
        }
    }

    fn schedule(&mut self, at: Time, due: Due) {
        self.serial += 1;
        self.agenda.insert((at, self.serial), due);
    }

    fn after(&mut self, latency: Latency, due: Due) {
        let at = self.now + draw(&mut self.latencies, latency);
        self.schedule(at, due);
    }

    fn send_watch_event(&mut self, object: &ObjectRef, latency: Latency) {
        if self.controller.manages(object) {
            self.queue.watch_event_sent(object);
            self.after(latency, Due::WatchEvent(object.clone()));
        }
    }

    fn call_kube(&mut self, by: Actor, request: KubeRequest) -> Result<Object, KubeError> {
        let (verb, object) = (request.verb, request.object.clone());
        let before = self.api.get(&object).cloned();
        let outcome = self.api.handle(request, self.now);
        let after = self.api.get(&object).cloned();
        let call =
            KubeCall { by, verb, object, before, after, error: outcome.as_ref().err().cloned() };

        if call.changed_something() {
            let is_update = call.before.is_some() && call.after.is_some();
            if !(is_update && self.queue.settings.generation_filter && call.spec_change().is_none())
            {
                self.send_watch_event(&call.object, KUBE);
            }
        }
        self.events.push(Event::Kube(call));
        outcome
    }

    fn call_rds(
        &mut self,
        by: Actor,
        region: String,
        request: Request,
    ) -> Result<Result<Reply, fake_rds::Error>, Error> {
        let (outcome, event) = self.cloud.call(by, region, request)?;
        self.events.push(Event::Rds(event));
        Ok(outcome)
    }

    fn answer(&mut self, task: u64, call: Call) -> Result<(), Error> {
        // A pass may end without waiting for a call that it began.
        let Some(object) = self.tasks.get(&task).map(|task| task.object.clone()) else {
            return Ok(());
        };
        let by = Actor::Controller(object.clone());
        match call {
            Call::Kube(request, answer) => answer.give(self.call_kube(by, request)),
            Call::Rds(region, request, answer) => answer.give(self.call_rds(by, region, request)?),
        }
        if self.poll(task) {
            self.start_passes(&object);
        }
        Ok(())
    }

    fn start_passes(&mut self, like: &ObjectRef) {
        while let Some(object) = self.queue.start_next(like) {
            self.events.push(Event::PassStarted(object.clone()));
            let context =
                Context::new(self.mailbox.clone(), self.region.clone(), self.scenario.resync);
            let future = self.controller.clone().pass(object.clone(), context);
            self.serial += 1;
            self.tasks.insert(self.serial, Task { object, future });
            self.poll(self.serial);
        }
    }

    /// Runs a pass up to its next call. Returns true if it has ended.
    fn poll(&mut self, id: u64) -> bool {
        let task = self.tasks.get_mut(&id).expect("only live tasks are polled");
        self.mailbox.now.set(self.now);
        let polled = task.future.as_mut().poll(&mut std::task::Context::from_waker(Waker::noop()));
        let (object, mailbox) = (task.object.clone(), self.mailbox.clone());
        self.events.extend(
            mailbox.diffs.borrow_mut().drain(..).map(|diff| Event::Diff(object.clone(), diff)),
        );
        for call in mailbox.calls.borrow_mut().drain(..) {
            let latency = if matches!(call, Call::Kube(..)) { KUBE } else { RDS };
            self.after(latency, Due::Call { task: id, call });
        }
        let Poll::Ready(result) = polled else { return false };

        self.tasks.remove(&id);
        let requeue = self.queue.finish(&object, *result.as_ref().unwrap_or(&Action::Backoff));
        // Time always passes, even for a controller that asks for no delay and makes no call.
        if let Some(at) = requeue.map(|delay| self.now + delay.max(Duration::from_millis(1)))
            && self.queue.set_timer(&object, at)
        {
            self.schedule(at, Due::Timer(object.clone()));
        }
        let (is_woken, error) =
            (self.queue.is_woken(&object), result.err().map(|error| error.to_string()));
        self.events.push(Event::PassEnded(PassEnd { object, error, requeue, is_woken }));
        true
    }
}

impl Cluster for Simulation<'_> {
    fn object(&self, name: &ObjectRef) -> Option<Object> {
        self.api.get(name).cloned()
    }

    fn has_pass_coming(&self, name: &ObjectRef) -> bool {
        self.queue.has_pass_coming(name)
    }
}

impl World for Simulation<'_> {
    fn now(&self) -> Time {
        self.now
    }

    fn rds(&self) -> &SharedRds {
        &self.cloud.rds
    }

    fn step(&mut self, limit: Time) -> Result<bool, Error> {
        let next = self.agenda.first_key_value().map(|((at, _), _)| *at).filter(|at| *at <= limit);
        let (now, met_transition) =
            self.cloud.move_towards(next.unwrap_or(limit), &mut self.events);
        self.now = now;
        if met_transition {
            return Ok(true);
        }
        let Some(((at, _), due)) = next.and_then(|_| self.agenda.pop_first()) else {
            return Ok(false);
        };
        match due {
            Due::Call { task, call } => self.answer(task, call)?,
            Due::WatchEvent(object) => {
                self.queue.watch_event_arrived(&object);
                self.start_passes(&object);
            }
            Due::Timer(object) => {
                self.queue.timer_fired(&object, at);
                self.start_passes(&object);
            }
        }
        Ok(true)
    }

    fn users_pause(&mut self) -> Duration {
        draw_users_pause(&mut self.user)
    }

    fn call_kube_as_user(
        &mut self,
        request: KubeRequest,
    ) -> Result<Result<Object, KubeError>, Error> {
        Ok(self.call_kube(Actor::User, request))
    }

    fn call_rds_as_user(
        &mut self,
        region: &str,
        request: Request,
    ) -> Result<Result<Reply, fake_rds::Error>, Error> {
        self.call_rds(Actor::User, region.to_owned(), request)
    }

    fn restart_controller(&mut self) -> Result<(), Error> {
        self.tasks.clear();
        self.agenda.clear();
        self.controller = self.subject.start();
        self.queue = WorkQueue::new(self.controller.queue_settings());
        self.events.push(Event::Restart);
        for object in self.api.names().cloned().collect::<Vec<_>>() {
            self.send_watch_event(&object, START_UP);
        }
        Ok(())
    }

    fn events(&mut self) -> &mut Vec<Event> {
        &mut self.events
    }
}
