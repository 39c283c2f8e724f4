//! One resource: what it is now, and what it is going to be.

use std::borrow::Cow;
use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use serde_json::Value;
use sha2::{Digest, Sha256};

use super::{ResourceId, Settings, Write};
use crate::time::Time;

/// In a phase's settings, marks a password change. Its value is null, so it sets nothing.
pub const PASSWORD: &str = "MasterUserPassword";

#[derive(Clone, Debug, PartialEq)]
pub struct Resource {
    pub id: ResourceId,
    pub settings: Settings,
    pub tags: BTreeMap<String, String>,
    /// The transition under way. The first phase gives the status.
    pub phases: VecDeque<Phase>,
    /// Changes that wait for the maintenance window, and when it opens.
    pub queued: Settings,
    pub window_opens: Option<Time>,
    /// A group's parameters whose source is `user`.
    pub overrides: BTreeMap<String, Override>,
    password_digest: Option<[u8; 32]>,
    pub(super) described: Cached,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Phase {
    pub status: String,
    pub ends: Time,
    /// They take effect when the phase ends. A null removes the member.
    pub settings: Settings,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Override {
    pub value: String,
    pub apply_method: String,
}

/// A resource is only ever changed as a clone, and a clone starts with nothing cached.
#[derive(Debug, Default)]
pub(super) struct Cached(pub OnceLock<Arc<Value>>);

impl Clone for Cached {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl PartialEq for Cached {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

pub fn overlay(settings: &mut Settings, changes: &Settings) {
    changes.iter().for_each(|(member, value)| settings.set(member, value.clone()));
}

impl Resource {
    pub fn new(id: ResourceId, mut settings: Settings) -> Self {
        let naming = id.resource_type.naming();
        settings.set(naming.identifier, id.name.as_str());
        settings.set(naming.arn_member, id.arn());
        Self {
            id,
            settings,
            tags: BTreeMap::new(),
            phases: VecDeque::new(),
            queued: Settings::new(),
            window_opens: None,
            overrides: BTreeMap::new(),
            password_digest: None,
            described: Cached::default(),
        }
    }

    pub fn status(&self) -> &str {
        self.phases.front().map_or("available", |phase| &phase.status)
    }

    pub fn is_being_deleted(&self) -> bool {
        self.phases.back().is_some_and(|phase| phase.status == "deleting")
    }

    pub fn busy_until(&self) -> Option<Time> {
        self.phases.back().map(|phase| phase.ends)
    }

    /// When RDS next acts on it by itself.
    pub fn next_event(&self) -> Option<Time> {
        self.phases.front().map(|phase| phase.ends).into_iter().chain(self.window_opens).min()
    }

    /// Adds a phase after those under way.
    pub fn then(&mut self, now: Time, status: &str, lasts: Duration, settings: Settings) {
        let ends = self.busy_until().unwrap_or(now) + lasts;
        self.phases.push_back(Phase { status: status.to_owned(), ends, settings });
    }

    pub fn abandon_changes(&mut self) {
        self.phases.clear();
        self.queued.clear();
        self.window_opens = None;
    }

    /// The settings once the transition under way has ended.
    pub fn committed(&self) -> Cow<'_, Settings> {
        let mut settings = Cow::Borrowed(&self.settings);
        for phase in self.phases.iter().filter(|phase| !phase.settings.is_empty()) {
            overlay(settings.to_mut(), &phase.settings);
        }
        settings
    }

    /// The settings once the maintenance window has passed as well.
    pub fn planned(&self) -> Cow<'_, Settings> {
        let mut settings = self.committed();
        if !self.queued.is_empty() {
            overlay(settings.to_mut(), &self.queued);
        }
        settings
    }

    /// Whether both are headed for the same state.
    pub fn has_same_plan(&self, other: &Self) -> bool {
        (&self.tags, &self.overrides, self.password_digest, self.is_being_deleted())
            == (&other.tags, &other.overrides, other.password_digest, other.is_being_deleted())
            && self.planned() == other.planned()
    }

    /// Keeps a digest only. `None` stands for a password that the fake does not know.
    pub fn set_password(&mut self, password: Option<&str>) {
        self.password_digest = password.map(|password| Sha256::digest(password).into());
    }

    pub fn password_is(&self, password: &str) -> Option<bool> {
        self.password_digest.map(|digest| digest == <[u8; 32]>::from(Sha256::digest(password)))
    }
}
