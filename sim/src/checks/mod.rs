//! The checks. They read what the user wanted, the fake's true state and the events of the run, and
//! know nothing of how any controller works.

mod case;
mod drift;
mod equal;
mod excuse;
mod history;
mod life;
mod progress;
mod quiet;
mod reading;
mod violation;

mod cloud_matches_manifest;
mod deletion_is_honoured;
mod faults_leave_no_mark;
mod no_lingering_diff;
mod nothing_leaks;
mod object_outlives_resource;
mod password_matches;
mod settles;
mod spec_is_preserved;
mod status_is_truthful;
mod writes_are_accepted;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use case::Case;
use fake_rds::{Change, Rds};
pub use faults_leave_no_mark::EndState;
use history::History;
pub use reading::Reading;
pub(crate) use violation::roughly;
pub use violation::{Check, Excused, Violation};

use crate::event::{Actor, Event, PassEnd};
use crate::kube::{Object, ObjectRef};

const PASSES_OF_A_SPIN: u32 = 1000;

/// The Kubernetes side of a world.
pub trait Cluster {
    fn object(&self, name: &ObjectRef) -> Option<Object>;
    /// Whether a pass on it is running or scheduled.
    fn has_pass_coming(&self, name: &ObjectRef) -> bool;
}

/// The world as it is now.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub rds: &'a Rds,
    pub cluster: &'a dyn Cluster,
}

pub struct Judge<'a> {
    history: History<'a>,
    resync: Duration,
    optional_checks: &'a BTreeSet<Check>,
    /// Seen on the way to the next `settle`, without repeats.
    found: BTreeMap<(usize, Check, Option<ObjectRef>, Vec<String>), Violation>,
    /// The life that last kept the system from being quiet. It is asked first.
    holdout: usize,
    /// The run cannot go on: time would hardly pass.
    pub has_seen_a_spin: bool,
}

pub struct Verdict {
    pub violations: Vec<Violation>,
    pub excused: Vec<Excused>,
}

impl<'a> Judge<'a> {
    pub fn new(region: &'a str, resync: Duration, optional_checks: &'a BTreeSet<Check>) -> Self {
        Self {
            history: History::new(region),
            resync,
            optional_checks,
            found: BTreeMap::new(),
            holdout: 0,
            has_seen_a_spin: false,
        }
    }

    pub fn wanted(&self, name: &ObjectRef) -> Option<&Object> {
        self.history.wanted(name)
    }

    pub fn user_wants(&mut self, name: &ObjectRef, wanted: Object, is_new: bool, scene: Scene) {
        self.history.user_wants(name, wanted, is_new, scene.rds);
    }

    pub fn report(&mut self, violation: Violation) {
        if !violation.check.is_optional() || self.optional_checks.contains(&violation.check) {
            self.found.entry(violation.identity()).or_insert(violation);
        }
    }

    fn case<'s>(&'s self, name: &ObjectRef, scene: Scene<'s>) -> Option<Case<'s>> {
        self.history.life(name).map(|life| Case { history: &self.history, life, scene })
    }

    /// The fields of this object, and of those whose resources have changed.
    pub fn readings<'s>(
        &'s self,
        object: Option<&'s ObjectRef>,
        changes: &'s [Change],
        scene: Scene<'s>,
    ) -> impl Iterator<Item = (&'s ObjectRef, Vec<(&'s str, Reading)>)> {
        let owners = self
            .history
            .lives()
            .iter()
            .filter(|life| changes.iter().any(|it| it.resource == life.resource));
        let cases = owners
            .map(|life| &life.name)
            .chain(object)
            .filter_map(move |name| self.case(name, scene));
        cases.map(|case| (&case.life.name, case.readings()))
    }

    /// Runs the checks that hold at any time.
    pub fn observe(&mut self, event: &Event, scene: Scene) {
        self.history.record(event, scene.rds);
        let found = match event {
            Event::Kube(call) if matches!(call.by, Actor::Controller(_)) => match &call.error {
                Some(refusal) => writes_are_accepted::check(call, refusal),
                None if !call.changed_something() => None,
                None => self.case(&call.object, scene).and_then(|case| match call.after {
                    Some(_) => spec_is_preserved::check(&case, call),
                    None => object_outlives_resource::check(&case),
                }),
            },
            Event::Rds(call) if call.request.is_write() => {
                let Actor::Controller(name) = &call.by else { return };
                self.case(name, scene).and_then(|case| {
                    deletion_is_honoured::check_call(&case, call)
                        .or_else(|| cloud_matches_manifest::check_call(&case, call))
                })
            }
            Event::PassEnded(end) => self.pass_ended(end, scene),
            Event::Spun(name) => Some(self.spin(name, "a pass keeps running and never waits")),
            _ => None,
        };
        found.into_iter().for_each(|violation| self.report(violation));
    }

    fn pass_ended(&mut self, end: &PassEnd, scene: Scene) -> Option<Violation> {
        let case = self.case(&end.object, scene)?;
        let comes_to_rest = !end.is_woken && end.requeue.is_none_or(|delay| delay >= self.resync);
        let untruth = comes_to_rest.then(|| status_is_truthful::check(&case)).flatten();
        let standing = case.standing();
        let progress = &mut self.history.life_mut(&end.object)?.progress;
        progress.end_pass(standing, end.error.clone());
        let is_at_once = end.requeue.is_some_and(|delay| delay <= Duration::from_millis(1));
        progress.spins = if is_at_once { progress.spins + 1 } else { 0 };
        if progress.spins == PASSES_OF_A_SPIN {
            return Some(self.spin(&end.object, "each pass asks for the next at once"));
        }
        untruth
    }

    fn spin(&mut self, name: &ObjectRef, how: &str) -> Violation {
        self.has_seen_a_spin = true;
        Violation::new(Check::Settles, Some(name), format!("the controller spins: {how}"))
    }

    /// Runs the checks that hold once the system has settled.
    pub fn verdict(&mut self, step: usize, scene: Scene) -> Verdict {
        let (mut found, mut excused) = (nothing_leaks::check(&self.history, scene), Vec::new());
        for life in self.history.lives().iter().filter(|life| !life.is_closed()) {
            let case = Case { history: &self.history, life, scene };
            let excuses = excuse::find(&case);
            found.extend(deletion_is_honoured::check(&case, &excuses));
            found.extend(no_lingering_diff::check(&case));
            if life.is_wanted() {
                found.extend(cloud_matches_manifest::check(&case, &excuses));
                found.extend(password_matches::check(&case, &excuses));
                found.extend(settles::check(&case, &excuses));
            }
            let note = |reason: &String| Excused {
                step,
                object: life.name.clone(),
                reason: reason.clone(),
            };
            excused.extend(excuses.reasons().map(note));
        }
        found.into_iter().for_each(|violation| self.report(violation));
        let mut violations: Vec<_> = std::mem::take(&mut self.found).into_values().collect();
        violations.iter_mut().filter(|found| found.step == 0).for_each(|found| found.step = step);
        violations.sort_by_key(|found| found.step);
        Verdict { violations, excused }
    }
}
