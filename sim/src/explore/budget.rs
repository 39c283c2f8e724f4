//! A limit on the real time that a search takes. It decides how many runs are made, and never what
//! one of them does.

use std::time::{Duration, Instant};

use crate::base::interrupt;

/// The rest of a budget is for shrinking.
const SHARE_FOR_SEARCHING: f64 = 0.7;

/// When some work must end. An interrupt ends it too.
#[derive(Clone, Copy, Default)]
pub struct Deadline(Option<Instant>);

impl Deadline {
    /// For the search, and for the whole.
    pub fn of_budget(budget: Option<Duration>) -> (Self, Self) {
        let after = |time| Self(now().checked_add(time));
        let Some(budget) = budget else { return Default::default() };
        (after(budget.mul_f64(SHARE_FOR_SEARCHING)), after(budget))
    }

    pub fn has_passed(self) -> bool {
        interrupt::is_requested() || self.0.is_some_and(|end| now() >= end)
    }

    /// For the first of so many jobs that share the time that is left.
    pub fn first_of(self, jobs: usize) -> Self {
        let start = now();
        Self(self.0.map(|end| start + end.saturating_duration_since(start) / jobs.max(1) as u32))
    }
}

/// Tells how long a search has taken.
pub struct Stopwatch(Instant);

impl Stopwatch {
    pub fn start() -> Self {
        Self(now())
    }

    /// Rounded up.
    pub fn seconds(&self) -> u64 {
        now().duration_since(self.0).as_secs() + 1
    }
}

#[allow(clippy::disallowed_methods, reason = "no run reads it")]
fn now() -> Instant {
    Instant::now()
}
