//! When a `settle` has seen enough to judge.
//!
//! A controller never says that it is done, so that is inferred from each object's reconciles:
//!
//! 1. A reconcile is *clean* if it reports no diff, sends no write and leaves the spec alone. An
//!    excused object's refused retry is clean too.
//! 2. An object is *quiet* once it is synced or excused, and has had three clean reconciles in a row
//!    that all began after [`ObjectView::last_change`].
//! 3. That could be a pause in a loop, or a controller that polls too fast, so a quiet object is
//!    *watched* for ten more reconciles. If it finds work in those, the watch goes on until that has
//!    happened often enough to be a loop, or the object stays quiet.
//! 4. An object that is not quiet *loops* once it has sent the same writes ten times in a row, with
//!    nothing changing.
//!
//! [`Settling::can_decide`] holds once each object has been watched or loops. An object with no
//! reconcile coming counts as watched, since it will show nothing more. Failing that, the `settle`
//! runs to its deadline, which [`needs_overtime`] extends for a controller with slow timers.
//!
//! So a `settle` does not end early while a change of settings is under way in RDS, or on the
//! strength of reconciles that may have missed the last change. And each watch ends, after at most
//! [`LONGEST_WATCH`] reconciles that nobody disturbs.

use std::time::Duration;

use fake_rds::Time;

use super::excuse;
use super::history::{
    CLEAN_RECONCILES, MOST_IDLE_RECONCILES, REPEATS_OF_A_LOOP, ReconcileEnd, ReconcileRecord,
    TIMES_OF_A_LOOP, is_busy,
};
use super::view::{ObjectView, RunView};

/// A reconcile that takes longer than this is taken never to end.
pub const LONGEST_RECONCILE: Duration = Duration::from_mins(10);
/// With the reconcile that made the object quiet, this is one more than `stays-idle` allows.
const WATCHED_RECONCILES: usize = MOST_IDLE_RECONCILES;
/// Enough for the slowest loop that interrupts the watch to come round often enough.
const LONGEST_WATCH: usize = (TIMES_OF_A_LOOP + 1) * (CLEAN_RECONCILES + WATCHED_RECONCILES);

#[derive(Default)]
pub struct Settling {
    /// The index of the object that last kept a `settle` waiting. It most likely still does, so it
    /// is asked first.
    last_unsettled: usize,
}

impl Settling {
    /// True when every object has been watched and RDS is at rest, or when all the others loop.
    pub fn can_decide(&mut self, run: RunView) -> bool {
        let rds = run.world.rds;
        if rds.now() < run.history.watermarks.changing_until && rds.is_busy() {
            return false;
        }

        let current = run.history.current();
        let (earlier, later) =
            current.split_at(current.partition_point(|index| *index < self.last_unsettled));
        let mut has_loop = false;
        for &index in later.iter().chain(earlier) {
            let view = run.object_at(index);
            if has_been_watched(&view) && !view.is_in_transition() {
                continue;
            }
            if !is_looping(&view) {
                self.last_unsettled = index;
                return false;
            }
            has_loop = true;
        }
        // A loop can keep RDS busy for ever.
        has_loop || !rds.is_busy()
    }
}

/// How the object stands as this reconcile ends.
pub fn reconcile_end(view: &ObjectView, reconcile: &ReconcileRecord) -> ReconcileEnd {
    let conventions = view.history.kind.conventions;
    let says_settled = view.history.is_wanted()
        && view.object().is_some_and(|object| conventions.says_settled(&object));

    // Looking for an excuse is costly, and pointless while things move.
    let was_refused = !reconcile.refusals.is_empty();
    let has_stalled = !says_settled && !reconcile.has_acted();
    let may_be_stuck = (was_refused || has_stalled) && !view.is_in_transition();

    ReconcileEnd {
        says_settled,
        is_excused: may_be_stuck && excuse::find(view).covers_something(),
        has_resource: view.truth().is_some(),
        has_busy_resource: view.truth().is_some_and(|truth| is_busy(view.history.kind, truth)),
    }
}

/// Clean reconciles during a transition do not count, since a controller that loops also waits
/// for RDS.
pub fn is_quiet(view: &ObjectView) -> bool {
    let progress = &view.history.progress;
    // A finalizer may be added for one attempt at Create, and be gone when the reconcile ends.
    let is_idle =
        |running: &ReconcileRecord| running.has_done_nothing() && !running.has_changed_finalizer;
    let is_clean = progress.is_quiet_since(view.last_change())
        && progress.running.as_ref().is_none_or(is_idle);
    (is_clean && !view.is_in_transition()) || !view.has_reconcile_coming()
}

/// Whether the object is halfway through its writes, or has had too few reconciles to be judged.
pub fn needs_overtime(view: &ObjectView, deadline: Time) -> bool {
    let progress = &view.history.progress;
    let users_last_change = view.watermarks().users_last_change;
    let seen = progress.starts.iter().filter(|start| start.serial > users_last_change).count();
    let has_had_too_few =
        (seen < 2 * CLEAN_RECONCILES && !is_quiet(view)) || is_being_watched(view);

    let Some(reconcile) = &progress.running else { return has_had_too_few };
    let may_end = view.world.rds.now() - reconcile.started.time <= LONGEST_RECONCILE;
    may_end && (has_had_too_few || reconcile.started.time <= deadline)
}

/// Further reconciles would tell nothing new.
fn has_been_watched(view: &ObjectView) -> bool {
    let progress = &view.history.progress;
    let is_enough = progress.quiet_reconciles >= WATCHED_RECONCILES
        || progress.watched_reconciles >= LONGEST_WATCH
        || view.history.has_slow_loop();
    (is_enough && is_quiet(view)) || !view.has_reconcile_coming()
}

fn is_being_watched(view: &ObjectView) -> bool {
    let has_begun = (1..LONGEST_WATCH).contains(&view.history.progress.watched_reconciles);
    let goes_on = has_begun && !view.history.has_slow_loop();
    (is_quiet(view) || goes_on) && !has_been_watched(view)
}

/// Writes that are refused until some transition ends are no loop, so the repeats must all come
/// after the transitions.
fn is_looping(view: &ObjectView) -> bool {
    let progress = &view.history.progress;
    let watermarks = view.watermarks();
    let starts = &progress.repeat_starts;
    starts.len() == REPEATS_OF_A_LOOP
        && starts[0].serial > watermarks.last_change
        && starts[0].time >= watermarks.changing_until
        && progress.unblocked.iter().any(|reconcile| !reconcile.is_clean)
}
