//! Each step of the scenario ends as written.

use crate::checks::property::Property;

/// It has no hooks. Whoever plays the steps reports its violations.
pub struct StepsHold;

impl Property for StepsHold {
    const NAME: &'static str = "assertion";
    const EXPECTATION: &'static str = "each step ends as it is written";
}
