//! How long RDS takes.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::{number, rows};

static TIMINGS: LazyLock<BTreeMap<&str, RangeInclusive<u64>>> = LazyLock::new(|| {
    rows(include_str!("../../data/timings.txt"))
        .map(|[phase, from, to]| (phase, number::<u64>(from) * 1000..=number::<u64>(to) * 1000))
        .collect()
});

pub fn millis(phase: &str) -> RangeInclusive<u64> {
    TIMINGS[phase].clone()
}
