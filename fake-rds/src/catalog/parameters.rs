//! The parameters of each family, and the values that they accept.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::engines::{self, version_numbers};
use super::rows;

#[derive(Clone, Copy)]
pub struct Parameter {
    pub name: &'static str,
    pub data_type: &'static str,
    pub apply_type: &'static str,
    pub modifiable: bool,
    pub source: &'static str,
    pub preset: Option<&'static str>,
    pub allowed: &'static str,
}

pub type Family = BTreeMap<&'static str, Parameter>;

/// Each family's lists, joined by `+`. A later list overrides an earlier one.
const LAYERINGS: [&str; 9] = [
    "postgres",
    "postgres+postgres-modern",
    "postgres+postgres-modern+postgres-15",
    "mysql",
    "aurora-mysql-cluster",
    "mysql+aurora-mysql-cluster",
    "sqlserver",
    "oracle",
    "db2",
];

static FAMILIES: LazyLock<BTreeMap<&str, Family>> = LazyLock::new(|| {
    let listed: Vec<_> = rows(include_str!("../../data/parameters-recorded.txt"))
        .chain(rows(include_str!("../../data/parameters.txt")))
        .map(|[list, name, data_type, apply_type, modifiable, source, value, allowed]| {
            let modifiable = modifiable == "yes";
            let preset = Some(value).filter(|value| !value.is_empty());
            (list, Parameter { name, data_type, apply_type, modifiable, source, preset, allowed })
        })
        .collect();
    let layer = |lists: &'static str| {
        let entries = lists.split('+').flat_map(|list| listed.iter().filter(move |e| e.0 == list));
        (lists, entries.map(|(_, parameter)| (parameter.name, *parameter)).collect())
    };
    LAYERINGS.into_iter().map(layer).collect()
});

#[derive(Clone, Copy, PartialEq)]
pub enum Listing {
    InstanceGroup,
    ClusterGroup,
    /// It lacks names that a cluster group accepts, such as `slow_query_log` (reported).
    ClusterDefaults,
}

pub fn family(name: &str, listing: Listing) -> Option<&'static Family> {
    let (engine, major) = engines::of_family(name)?;
    let lists = match (engine.product(), listing) {
        ("postgres" | "aurora-postgresql", _) => match version_numbers(major)[0] {
            ..10 => "postgres",
            15.. if !engine.is_aurora() => "postgres+postgres-modern+postgres-15",
            _ => "postgres+postgres-modern",
        },
        ("aurora-mysql", Listing::ClusterGroup) => "mysql+aurora-mysql-cluster",
        ("aurora-mysql", Listing::ClusterDefaults) => "aurora-mysql-cluster",
        ("aurora-mysql" | "mariadb", _) => "mysql",
        (product, _) => product,
    };
    FAMILIES.get(lists)
}

impl Parameter {
    pub fn is_static(&self) -> bool {
        self.apply_type == "static"
    }

    /// The form in which RDS stores `value`, or `None` if it refuses it.
    pub fn stored_form(&self, value: &str) -> Option<String> {
        let listed = |item: &str| {
            self.allowed.is_empty()
                || self.allowed.split(',').any(|allowed| allowed.eq_ignore_ascii_case(item))
        };
        match self.data_type {
            "boolean" => match value.to_ascii_lowercase().as_str() {
                "1" | "on" | "true" => Some("1".to_owned()),
                "0" | "off" | "false" => Some("0".to_owned()),
                _ => None,
            },
            "integer" | "float" => {
                let is_formula = value.contains('{') && value.contains('}');
                (is_formula || self.is_in_range(value)).then(|| value.to_owned())
            }
            "list" => {
                let items: Vec<_> = value.split(',').map(str::trim).collect();
                items.iter().all(|item| listed(item)).then(|| items.join(","))
            }
            _ => listed(value).then(|| value.to_owned()),
        }
    }

    fn is_in_range(&self, value: &str) -> bool {
        let well_formed = self.data_type == "float" || value.parse::<i128>().is_ok();
        let Some(value) = value.parse::<f64>().ok().filter(|v| well_formed && v.is_finite()) else {
            return false;
        };
        let holds = |range: &str| {
            // The separator is the first `-` that is not a sign.
            let separator = range.match_indices('-').map(|(at, _)| at).find(|at| *at > 0);
            let (low, high) =
                separator.map_or((range, range), |at| (&range[..at], &range[at + 1..]));
            matches!((low.parse(), high.parse()), (Ok(low), Ok(high)) if (low..=high).contains(&value))
        };
        self.allowed.is_empty() || self.allowed.split(',').any(holds)
    }
}
