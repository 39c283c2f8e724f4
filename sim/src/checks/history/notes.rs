//! What the checks note about one object for their own later use.

use std::cell::{Cell, OnceCell, RefCell};

use fake_rds::Revision;

use super::Serial;
use super::recurrence::Recurrence;
use crate::checks::Violation;

/// A hook can only read the history, so these are cells.
#[derive(Default)]
pub struct CheckNotes {
    /// The last change at the time when the object was last found to have no drift. Until there is
    /// another, drift need not be looked for.
    pub had_no_drift_at: Cell<Option<Serial>>,
    /// For `status-is-truthful`: the last change to the object or its resource at the time when its
    /// status was last found true.
    pub was_truthful_at: Cell<Option<Serial>>,
    /// For `status-is-truthful`: what the last reconcile left untrue, in case it was the last before
    /// the resync.
    pub untruth_if_at_rest: RefCell<Option<Violation>>,
    /// For `changes-are-asked-for`: the resource with a new password that is not the user's, until
    /// the end of the reconcile by which that must be published.
    pub password_to_publish: RefCell<Option<Revision>>,
    /// For `others-are-untouched`: the last write dropped a finalizer, and left "synced" standing.
    pub has_leftover_status: Cell<bool>,
    /// For `no-lingering-diff` and `settles`: what keeps coming back.
    pub recurrence: RefCell<Recurrence>,
    /// The first loop with pauses in it that `no-lingering-diff` has seen since the last `settle`.
    pub slow_loop: OnceCell<Violation>,
}
