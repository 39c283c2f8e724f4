//! What differs between Crossplane's kinds and releases, as data.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

pub static V0_17_0: LazyLock<Profile> = LazyLock::new(|| {
    crate::yaml::built_in(include_str!("../../../data/profiles/crossplane-0.17.0.yaml"))
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Profile {
    pub default_tags: bool,
    pub kinds: BTreeMap<String, KindProfile>,
}

/// `docs/controllers.md` explains each key.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct KindProfile {
    pub read: Vec<String>,
    pub not_compared: Vec<String>,
    pub not_created: Vec<String>,
    pub not_modified: Vec<String>,
    pub update_waits_while: Vec<String>,
}
