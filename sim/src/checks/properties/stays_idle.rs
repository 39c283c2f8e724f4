//! An object that is synced rests until its resync, as long as nothing changes.

use std::time::Duration;

use crate::base::text::roughly;
use crate::checks::history::{MOST_IDLE_RECONCILES, median_period};
use crate::checks::property::Property;
use crate::checks::view::ObjectView;
use crate::checks::{Check, Violation};

pub struct StaysIdle;

impl Property for StaysIdle {
    const NAME: &'static str = "stays-idle";
    const EXPECTATION: &'static str = "it is left alone while nothing changes";

    fn after_reconcile(view: &ObjectView, resync: Duration, found: &mut Vec<Violation>) {
        found.extend(check_idle_reconciles(view, resync));
    }
}

fn check_idle_reconciles(view: &ObjectView, resync: Duration) -> Option<Violation> {
    let starts = &view.history.progress.idle_starts;
    if starts.len() <= MOST_IDLE_RECONCILES {
        return None;
    }
    let first = starts.front()?;
    let last = starts.back()?;
    if first.serial <= view.last_change() || last.time - first.time >= resync {
        return None;
    }

    let message = format!(
        "it is synced and nothing changes, but it gets a reconcile about every {}; the resync period is {}",
        roughly(median_period(starts)?),
        roughly(resync)
    );
    Some(view.violation(Check::StaysIdle, message))
}
