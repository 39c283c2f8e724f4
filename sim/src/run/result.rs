//! The result of one seed of a scenario.
//!
//! A run that met faults is compared with its *baseline run*: the same seed without them. That has
//! nothing to do with a [`baseline`](super::baseline) file of known failures.

use std::collections::BTreeSet;
use std::time::Duration;

use super::conduct::Conduct;
use super::journal::Journal;
use super::timeline::Timeline;
use crate::base::error::Error;
use crate::checks::{EndState, Excused, Violation};
use crate::event::fault::FaultKind;
use crate::kube::ObjectRef;
use crate::world::RunConfig;

/// What came of one run.
#[derive(Default)]
pub struct RunResult {
    pub violations: Vec<Violation>,
    pub excused: Vec<Excused>,
    /// The objects that were wholly excused when they were deleted, or at the end.
    pub untested: BTreeSet<ObjectRef>,
    /// The number of the last step that was begun. Steps count from 1.
    pub last_step: usize,
    /// Covers the trace, whether or not that is kept.
    pub digest: u64,
    /// As JSON Lines, if it is kept.
    pub trace: Vec<u8>,
    pub timeline: Option<Timeline>,
    /// Only where the scenario asks for one.
    pub journal: Option<Journal>,
    /// Empty unless it is kept.
    pub conduct: Conduct,
    pub reconciles: u64,
    pub rds_calls: u64,
    pub faults_fired: u64,
    pub kinds_of_fault: BTreeSet<FaultKind>,
    /// Every status that a resource had.
    pub statuses: BTreeSet<String>,
    pub virtual_time: Duration,
    /// Kept only to compare a run with its baseline run.
    pub end_state: Option<EndState>,
    /// What a report should say about how it ran.
    pub notes: Vec<String>,
}

/// Plays one seed. If it met faults, plays it again without them and compares the end states.
pub fn play_and_compare(
    config: RunConfig,
    mut play: impl FnMut(RunConfig) -> Result<RunResult, Error>,
) -> Result<RunResult, Error> {
    let mut run = play(config)?;
    let Some(end_state) = run.end_state.take() else { return Ok(run) };

    let baseline_run = play(RunConfig {
        has_chaos: false,
        keeps_trace: false,
        keeps_timeline: false,
        keeps_conduct: false,
        baseline_until: Some(run.last_step),
        ..config
    })?;

    // A baseline run that fails has no end state to hold the other to.
    if baseline_run.violations.is_empty()
        && let Some(without_faults) = baseline_run.end_state
    {
        run.violations.extend(end_state.marks(&without_faults, run.last_step));
    }
    Ok(run)
}
