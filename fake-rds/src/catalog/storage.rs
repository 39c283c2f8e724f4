//! The types of storage, and their limits.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::engines::Engine;
use super::{number, rows};

pub struct StorageType {
    pub name: &'static str,
    pub size: Option<RangeInclusive<i64>>,
    pub iops: Option<RangeInclusive<i64>>,
    pub least_iops_per_gib: Option<f64>,
    pub most_iops_per_gib: Option<f64>,
    pub throughput: Option<RangeInclusive<i64>>,
}

static TYPES: LazyLock<Vec<StorageType>> = LazyLock::new(|| {
    let range = |cell: &str| cell.split_once('-').map(|(from, to)| number(from)..=number(to));
    rows(include_str!("../../data/storage.txt"))
        .map(|[name, size, iops, least, most, throughput]| StorageType {
            name,
            size: range(size),
            iops: range(iops),
            least_iops_per_gib: least.parse().ok(),
            most_iops_per_gib: most.parse().ok(),
            throughput: range(throughput),
        })
        .collect()
});

pub fn types(engine: &Engine) -> impl Iterator<Item = &'static StorageType> + use<> {
    let is_aurora = engine.is_aurora();
    TYPES.iter().filter(move |kind| kind.name.starts_with("aurora") == is_aurora)
}
