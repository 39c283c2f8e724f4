//! The recent passes on one object.

use std::collections::VecDeque;
use std::time::Duration;

use fake_rds::{Request, Time, Truth};

use crate::difference::Difference;
use crate::kinds::Permissions;

pub const CLEAN_PASSES: usize = 3;
pub const REPEATS_OF_A_LOOP: usize = 10;

/// When something happened. The serial number orders events within one millisecond.
#[derive(Clone, Copy)]
pub struct Moment {
    pub serial: u64,
    pub time: Time,
}

pub struct Pass {
    pub started: Moment,
    /// As they were when it started.
    pub permissions: Permissions,
    pub diff: Vec<Difference>,
    pub writes: Vec<Request>,
    pub refusals: Vec<fake_rds::Error>,
    /// The fields by which it raised the generation.
    pub spec_changes: Vec<String>,
    /// RDS was in a state that a controller waits out.
    pub met_busy_resource: bool,
    pub met_fault: bool,
    pub is_clean: bool,
    pub ended_settled: bool,
}

/// How an object stands as a pass ends.
pub struct Standing {
    pub says_settled: bool,
    pub is_excused: bool,
    pub has_busy_resource: bool,
}

#[derive(Default)]
pub struct Progress {
    pub running: Option<Pass>,
    /// The last passes that did more than wait for RDS.
    pub unblocked: VecDeque<Pass>,
    /// When the last passes started, of all of them and of the clean ones in a row.
    pub starts: VecDeque<Moment>,
    pub clean_starts: VecDeque<Moment>,
    /// The writes of the last pass that had any, and when they were last sent.
    pub repeated: Vec<Request>,
    pub repeat_starts: VecDeque<Moment>,
    pub repeat_count: u64,
    /// How many passes in a row have asked for the next one at once.
    pub spins: u32,
    pub is_excused: bool,
    pub last_error: Option<String>,
}

/// The status alone does not tell: it stays `available` for the first seconds of a modification.
pub fn is_busy(resource: Truth) -> bool {
    resource.status() != "available" || resource.busy_until().is_some()
}

fn push_bounded<T>(queue: &mut VecDeque<T>, item: T, most: usize) {
    if queue.len() == most {
        queue.pop_front();
    }
    queue.push_back(item);
}

/// The median time between these moments.
pub fn period(starts: &VecDeque<Moment>) -> Option<Duration> {
    let mut gaps: Vec<_> =
        starts.iter().zip(starts.iter().skip(1)).map(|(a, b)| b.time - a.time).collect();
    gaps.sort();
    gaps.get(gaps.len() / 2).copied()
}

impl Pass {
    pub fn new(started: Moment, permissions: Permissions, met_busy_resource: bool) -> Self {
        Self {
            started,
            permissions,
            diff: Vec::new(),
            writes: Vec::new(),
            refusals: Vec::new(),
            spec_changes: Vec::new(),
            met_busy_resource,
            met_fault: false,
            is_clean: false,
            ended_settled: false,
        }
    }

    pub fn has_done_nothing(&self) -> bool {
        self.diff.is_empty() && self.writes.is_empty() && self.spec_changes.is_empty()
    }
}

impl Progress {
    pub fn end_pass(&mut self, standing: Standing, error: Option<String>) {
        let Some(mut pass) = self.running.take() else { return };
        let was_refused = !pass.writes.is_empty() && pass.refusals.len() == pass.writes.len();
        // An excused object may also fail before it gets as far as its write.
        let is_retry = was_refused || (pass.writes.is_empty() && !standing.says_settled);
        pass.is_clean = pass.has_done_nothing()
            || (standing.is_excused && is_retry && pass.spec_changes.is_empty());
        pass.ended_settled = standing.says_settled;
        (self.is_excused, self.last_error) = (standing.is_excused, error);

        push_bounded(&mut self.starts, pass.started, REPEATS_OF_A_LOOP);
        if pass.is_clean {
            push_bounded(&mut self.clean_starts, pass.started, CLEAN_PASSES);
        } else {
            self.clean_starts.clear();
        }
        if !pass.is_clean && !pass.writes.is_empty() {
            if self.repeated != pass.writes {
                (self.repeated, self.repeat_count) = (pass.writes.clone(), 0);
                self.repeat_starts.clear();
            }
            self.repeat_count += 1;
            push_bounded(&mut self.repeat_starts, pass.started, REPEATS_OF_A_LOOP);
        }
        let is_blocked = (pass.met_busy_resource || standing.has_busy_resource)
            && pass.writes.is_empty()
            && pass.spec_changes.is_empty();
        if !is_blocked {
            push_bounded(&mut self.unblocked, pass, CLEAN_PASSES);
        }
    }
}
