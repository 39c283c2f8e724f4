//! What one run is to play.

use crate::scenario::Scenario;

#[derive(Clone, Copy)]
pub struct RunConfig<'a> {
    pub scenario: &'a Scenario,
    pub seed: u64,
    pub has_chaos: bool,
    pub keeps_trace: bool,
    pub keeps_timeline: bool,
    pub keeps_conduct: bool,
    /// Makes it a baseline run, which meets no fault and ends after this step.
    pub baseline_until: Option<usize>,
}

impl<'a> RunConfig<'a> {
    pub fn new(scenario: &'a Scenario, seed: u64) -> Self {
        Self {
            scenario,
            seed,
            has_chaos: scenario.has_chaos,
            keeps_trace: false,
            keeps_timeline: false,
            keeps_conduct: false,
            baseline_until: None,
        }
    }
}
