//! Engines, their versions and instance classes.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::{number, rows};

pub struct Engine {
    pub name: &'static str,
    pub port: i64,
    pub licence: &'static str,
    pub default_version: &'static str,
    major_parts: usize,
    /// The size in GiB from which gp3 performance can be set.
    pub gp3_threshold: i64,
    pub extended_support: bool,
}

#[derive(Deserialize)]
struct Offerings {
    versions: BTreeMap<String, Vec<String>>,
    classes: BTreeMap<String, Vec<String>>,
}

static OFFERINGS: LazyLock<Offerings> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../data/offerings.json"))
        .expect("the generated table is valid")
});

static ENGINES: LazyLock<Vec<Engine>> = LazyLock::new(|| {
    rows(include_str!("../../data/engines.txt"))
        .map(|[name, port, licence, default_version, parts, gp3, extended]| Engine {
            name,
            port: number(port),
            licence,
            default_version,
            major_parts: number(parts),
            gp3_threshold: number(gp3),
            extended_support: extended == "yes",
        })
        .collect()
});

static DEFAULT_MINORS: LazyLock<Vec<[&str; 2]>> =
    LazyLock::new(|| rows(include_str!("../../data/default-minors.txt")).collect());

/// Retired families that old bug reports name. Their sizes are taken to be those of `m5`: a guess.
const RETIRED_CLASS_FAMILIES: [&str; 3] = ["m3", "m4", "r3"];

pub fn find(name: &str) -> Option<&'static Engine> {
    ENGINES.iter().find(|engine| engine.name.eq_ignore_ascii_case(name))
}

/// The engine and major version behind a parameter group family.
pub fn of_family(family: &str) -> Option<(&'static Engine, &'static str)> {
    ENGINES.iter().filter(|engine| family.starts_with(engine.name)).find_map(|engine| {
        let version = engine.versions().find(|version| engine.family(version) == family)?;
        Some((engine, engine.major(version)))
    })
}

/// The numbers in a version, for ordering.
pub fn version_numbers(version: &str) -> Vec<u64> {
    version.split(|c: char| !c.is_ascii_digit()).filter_map(|part| part.parse().ok()).collect()
}

impl Engine {
    pub fn is_aurora(&self) -> bool {
        self.name.starts_with("aurora")
    }

    /// The name without its edition: `oracle` for `oracle-se2`.
    pub fn product(&self) -> &'static str {
        if self.is_aurora() { self.name } else { self.name.split('-').next().unwrap_or(self.name) }
    }

    pub fn major<'a>(&self, version: &'a str) -> &'a str {
        // PostgreSQL's major versions had two parts until 10.
        let parts = if version.starts_with("9.") { 2 } else { self.major_parts };
        version.match_indices('.').nth(parts - 1).map_or(version, |(at, _)| &version[..at])
    }

    /// Every full version, deprecated ones included.
    fn versions(&self) -> impl Iterator<Item = &'static str> {
        let listed = OFFERINGS.versions.get(self.name).into_iter().flatten().map(String::as_str);
        listed.chain([self.default_version]).filter(|version| self.major(version) != *version)
    }

    /// The full version that `asked` selects.
    pub fn resolve_version(&self, asked: &str) -> Option<String> {
        // No list of Oracle's quarterly releases is at hand, so any of the right form passes.
        let oracle_release = self.product() == "oracle" && asked.starts_with("19.0.0.0.ru-");
        if oracle_release || self.versions().any(|version| version == asked) {
            return Some(asked.to_owned());
        }
        let in_major = |version: &&str| self.major(version) == asked;
        let minors = DEFAULT_MINORS.iter().filter(|row| row[0] == self.name).map(|row| row[1]);
        let newest = || {
            let plain = |version: &&str| !version.contains('-');
            self.versions().filter(in_major).filter(plain).max_by_key(|v| version_numbers(v))
        };
        minors.chain([self.default_version]).find(in_major).or_else(newest).map(str::to_owned)
    }

    pub fn family(&self, version: &str) -> String {
        let major = self.major(version);
        match self.product() {
            "sqlserver" => format!("{}-{}", self.name, major.replace(".00", ".0")),
            "oracle" | "db2" => format!("{}-{major}", self.name),
            _ => format!("{}{major}", self.name),
        }
    }

    pub fn default_option_group(&self, version: &str) -> String {
        format!("default:{}-{}", self.name, self.major(version).replace('.', "-"))
    }

    pub fn offers_class(&self, class: &str) -> bool {
        if class == "db.serverless" {
            return self.is_aurora();
        }
        let Some((family, size)) = class.strip_prefix("db.").and_then(|rest| rest.split_once('.'))
        else {
            return false;
        };
        let family = if RETIRED_CLASS_FAMILIES.contains(&family) { "m5" } else { family };
        OFFERINGS.classes.get(family).is_some_and(|sizes| sizes.iter().any(|known| known == size))
    }
}
