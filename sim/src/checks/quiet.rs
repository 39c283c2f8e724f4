//! When a `settle` has seen enough to judge.

use std::time::Duration;

use fake_rds::Time;

use super::progress::{CLEAN_PASSES, Pass, REPEATS_OF_A_LOOP};
use super::{Case, Judge, Scene};
use crate::kube::ObjectRef;

/// A pass that takes longer than this will not end.
pub const LONGEST_PASS: Duration = Duration::from_mins(10);

impl Case<'_> {
    fn has_pass_coming(&self) -> bool {
        self.life.has_object() && self.scene.cluster.has_pass_coming(&self.life.name)
    }

    /// Clean passes count only if they began after the last change, or they might not have seen it.
    /// During a transition they prove nothing: a controller that loops also waits for RDS.
    pub fn is_quiet(&self) -> bool {
        let progress = &self.life.progress;
        let changed = self.last_change();
        let is_clean = progress.clean_starts.len() == CLEAN_PASSES
            && progress.clean_starts[0].serial > changed
            && progress.running.as_ref().is_none_or(Pass::has_done_nothing);
        // An object that keeps trying gets the whole allowance before it is called stuck.
        let is_done =
            progress.is_excused || progress.unblocked.back().is_some_and(|pass| pass.ended_settled);
        (is_clean && is_done && progress.spins == 0 && !self.is_in_transition())
            || !self.has_pass_coming()
    }

    /// Writes that are refused until some transition ends are no loop.
    fn is_looping(&self) -> bool {
        let progress = &self.life.progress;
        let starts = &progress.repeat_starts;
        starts.len() == REPEATS_OF_A_LOOP
            && starts[0].serial > self.history.last_change
            && starts[0].time >= self.history.changing_until
            && progress.unblocked.iter().any(|pass| !pass.is_clean)
    }

    /// It is halfway through its writes, or has had too few passes to be judged by them.
    fn needs_overtime(&self, deadline: Time) -> bool {
        let (progress, now) = (&self.life.progress, self.scene.rds.now());
        let seen =
            progress.starts.iter().filter(|start| start.serial > self.history.users_last_change);
        let too_few = seen.count() < 2 * CLEAN_PASSES && !self.is_quiet();
        match &progress.running {
            Some(pass) => {
                now - pass.started.time <= LONGEST_PASS
                    && (too_few || pass.started.time <= deadline)
            }
            None => too_few,
        }
    }
}

impl Judge<'_> {
    /// True when every object is quiet and RDS is at rest, or when those that are not quiet loop.
    pub fn can_decide(&mut self, scene: Scene) -> bool {
        let (history, lives) = (&self.history, self.history.lives());
        if scene.rds.now() < history.changing_until && scene.rds.is_busy() {
            return false;
        }
        let mut has_loop = false;
        for index in (self.holdout..lives.len()).chain(0..self.holdout) {
            let case = Case { history, life: &lives[index], scene };
            if case.is_quiet() && !case.is_in_transition() {
                continue;
            }
            if !case.is_looping() {
                self.holdout = index;
                return false;
            }
            has_loop = true;
        }
        has_loop || !scene.rds.is_busy()
    }

    pub fn needs_overtime(&self, deadline: Time, scene: Scene) -> bool {
        let history = &self.history;
        history.lives().iter().any(|life| Case { history, life, scene }.needs_overtime(deadline))
    }

    pub fn is_fought_over(&self, name: &ObjectRef) -> bool {
        self.history.life(name).is_some_and(|life| life.is_fought_over())
    }

    /// The time that the user's changes need is not counted against the controller.
    pub fn end_of_needed_transitions(&self) -> Time {
        self.history.needed_until
    }
}
