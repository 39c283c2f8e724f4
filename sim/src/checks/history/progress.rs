//! The recent reconciles of one object, and the runs of like ones among them. `settling` says what
//! "clean", "quiet" and "watched" mean.

use std::collections::VecDeque;
use std::time::Duration;

use fake_rds::{Request, Revision, Time, Truth};

use super::Serial;
use crate::event::{Difference, ReconcileResult};
use crate::kinds::{Form, Kind, Permissions};

/// How many clean reconciles in a row make an object quiet.
pub const CLEAN_RECONCILES: usize = 3;
/// How many reconciles in a resync period an object may get while it is synced and nothing changes.
pub const MOST_IDLE_RECONCILES: usize = 10;
/// How often the same writes must be sent in a row for a `settle` to stop waiting.
pub const REPEATS_OF_A_LOOP: usize = 10;
/// How many reconciles in a row must ask for the next at once for that to be a spin.
const REQUEUES_OF_A_SPIN: u32 = 1000;
/// The longest delay that counts as "at once".
const AT_ONCE: Duration = Duration::from_millis(1);

/// When something happened.
#[derive(Clone, Copy)]
pub struct Moment {
    pub serial: Serial,
    pub time: Time,
}

/// What one reconcile met and did.
pub struct ReconcileRecord {
    pub started: Moment,
    /// As they were when it started.
    pub permissions: Permissions,
    /// When it started, RDS was in a state that a controller waits out.
    pub met_busy_resource: bool,
    /// When it started, the object was quiet.
    pub follows_quiet: bool,

    pub diff: Vec<Difference>,
    /// What a binary's log says, on which no verdict may rest.
    pub logged_diff: Vec<Difference>,
    pub writes: Vec<Request>,
    pub refusals: Vec<fake_rds::Error>,
    /// The fields by which it raised the generation.
    pub spec_changes: Vec<String>,
    pub has_changed_finalizer: bool,
    pub met_fault: bool,
    /// The resource as it was before each change that this reconcile made to it.
    pub earlier_states: Vec<Revision>,

    /// False until it has ended, as is `ended_settled`.
    pub is_clean: bool,
    pub ended_settled: bool,
}

impl ReconcileRecord {
    pub(super) fn new(started: Moment, permissions: Permissions) -> Self {
        Self {
            started,
            permissions,
            met_busy_resource: false,
            follows_quiet: false,
            diff: Vec::new(),
            logged_diff: Vec::new(),
            writes: Vec::new(),
            refusals: Vec::new(),
            spec_changes: Vec::new(),
            has_changed_finalizer: false,
            met_fault: false,
            earlier_states: Vec::new(),
            is_clean: false,
            ended_settled: false,
        }
    }

    /// The diff to show in a report, wherever it came from.
    pub fn shown_diff(&self) -> Vec<Difference> {
        [&self.diff[..], &self.logged_diff].concat()
    }

    /// It has written to RDS or to the spec.
    pub fn has_acted(&self) -> bool {
        !self.writes.is_empty() || !self.spec_changes.is_empty()
    }

    pub fn has_done_nothing(&self) -> bool {
        self.diff.is_empty() && !self.has_acted()
    }

    pub fn ends_clean(&self, end: &ReconcileEnd) -> bool {
        let was_refused = !self.writes.is_empty() && self.refusals.len() == self.writes.len();
        // An excused object may also fail before it gets as far as its write.
        let is_retry = was_refused || (self.writes.is_empty() && !end.says_settled);
        self.has_done_nothing() || (end.is_excused && is_retry && self.spec_changes.is_empty())
    }
}

/// How an object stands as a reconcile ends.
pub struct ReconcileEnd {
    pub says_settled: bool,
    pub is_excused: bool,
    pub has_resource: bool,
    pub has_busy_resource: bool,
}

#[derive(Default)]
pub struct Progress {
    pub running: Option<ReconcileRecord>,
    /// The last reconciles that did more than wait for RDS.
    pub unblocked: VecDeque<ReconcileRecord>,
    /// The error of the last reconcile.
    pub last_error: Option<String>,
    /// The last reconcile left the object excused.
    is_excused: bool,

    /// The start of the last reconcile that could see every change before it.
    pub(super) last_fresh_start: Serial,
    /// When the last reconciles started.
    pub starts: VecDeque<Moment>,
    /// The same, of the clean ones in a row.
    clean_starts: VecDeque<Moment>,
    /// The same, of those in a row that ended synced, with the resource available throughout.
    pub idle_starts: VecDeque<Moment>,

    /// The writes of the last reconcile that had any and was not clean.
    pub repeated_writes: Vec<Request>,
    /// How many reconciles have sent those, with no others between.
    pub repeat_count: u64,
    /// When the last of these started.
    pub repeat_starts: VecDeque<Moment>,

    /// How many reconciles in a row have found the object quiet and left it so.
    pub quiet_reconciles: usize,
    /// How many it has had since it was first quiet, after the last disturbance.
    pub watched_reconciles: usize,
    /// How many in a row have asked for the next one at once.
    immediate_requeues: u32,
}

impl Progress {
    /// Clean reconciles count only if they began after the last change, or they might have missed it.
    pub fn is_quiet_since(&self, last_change: Serial) -> bool {
        let is_clean = self.clean_starts.len() == CLEAN_RECONCILES
            && self.clean_starts[0].serial > last_change;
        // An object that keeps trying gets the whole allowance before it is called stuck.
        let is_done = self.is_excused
            || self.unblocked.back().is_some_and(|reconcile| reconcile.ended_settled);
        is_clean && is_done && self.immediate_requeues == 0
    }

    pub fn has_just_become_a_spin(&self) -> bool {
        self.immediate_requeues == REQUEUES_OF_A_SPIN
    }

    pub(super) fn start_reconcile(&mut self, reconcile: ReconcileRecord, last_disturbance: Serial) {
        if self.starts.back().is_some_and(|previous| previous.serial < last_disturbance) {
            self.watched_reconciles = 0;
        }
        self.running = Some(reconcile);
    }

    pub fn end_reconcile(&mut self, end: &ReconcileEnd, result: &ReconcileResult) {
        let Some(mut reconcile) = self.running.take() else { return };
        reconcile.is_clean = reconcile.ends_clean(end);
        reconcile.ended_settled = end.says_settled;
        self.is_excused = end.is_excused;
        self.last_error = result.error.clone();

        push_bounded(&mut self.starts, reconcile.started, REPEATS_OF_A_LOOP);
        self.count_clean(&reconcile);
        self.count_repeat(&reconcile);

        let met_busy_resource = reconcile.met_busy_resource || end.has_busy_resource;
        if end.says_settled && end.has_resource && !met_busy_resource {
            push_bounded(&mut self.idle_starts, reconcile.started, MOST_IDLE_RECONCILES + 1);
        } else {
            self.idle_starts.clear();
        }

        let is_at_once = result.requeue().is_some_and(|delay| delay <= AT_ONCE);
        self.immediate_requeues = if is_at_once { self.immediate_requeues + 1 } else { 0 };

        let only_waited = met_busy_resource && !reconcile.has_acted();
        if !only_waited {
            push_bounded(&mut self.unblocked, reconcile, CLEAN_RECONCILES);
        }
    }

    fn count_clean(&mut self, reconcile: &ReconcileRecord) {
        if reconcile.is_clean {
            push_bounded(&mut self.clean_starts, reconcile.started, CLEAN_RECONCILES);
        } else {
            self.clean_starts.clear();
        }

        let stays_quiet = reconcile.follows_quiet && reconcile.is_clean;
        self.quiet_reconciles = if stays_quiet { self.quiet_reconciles + 1 } else { 0 };
        if reconcile.follows_quiet || self.watched_reconciles > 0 {
            self.watched_reconciles += 1;
        }
    }

    fn count_repeat(&mut self, reconcile: &ReconcileRecord) {
        if reconcile.is_clean || reconcile.writes.is_empty() {
            return;
        }
        if self.repeated_writes != reconcile.writes {
            self.repeated_writes = reconcile.writes.clone();
            self.repeat_count = 0;
            self.repeat_starts.clear();
        }
        self.repeat_count += 1;
        push_bounded(&mut self.repeat_starts, reconcile.started, REPEATS_OF_A_LOOP);
    }
}

/// Whether a controller would wait for the resource. The status alone does not tell: it stays
/// `available` for the first seconds of a modification.
pub fn is_busy(kind: &Kind, resource: Truth) -> bool {
    let is_at_rest =
        matches!(resource.status(), "available" | "active") || kind.has_form(Form::Power);
    !is_at_rest || resource.busy_until().is_some()
}

/// The median time from one of these moments to the next.
pub fn median_period(starts: &VecDeque<Moment>) -> Option<Duration> {
    let pairs = starts.iter().zip(starts.iter().skip(1));
    let mut gaps: Vec<_> = pairs.map(|(earlier, later)| later.time - earlier.time).collect();
    gaps.sort();
    gaps.get(gaps.len() / 2).copied()
}

fn push_bounded<T>(queue: &mut VecDeque<T>, item: T, most: usize) {
    if queue.len() == most {
        queue.pop_front();
    }
    queue.push_back(item);
}
