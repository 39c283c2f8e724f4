//! A view past the API, for tests and checks.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde_json::{Map, Value};

use crate::actions::parameters::{AddedParameters, Listed};
use crate::state::Resource;
use crate::time::Time;

/// What is really so of one resource.
#[derive(Clone, Copy)]
pub struct Truth<'a>(pub(crate) &'a Resource, pub(crate) &'a AddedParameters);

impl<'a> Truth<'a> {
    /// The members of its description once every change that RDS has accepted is in effect.
    pub fn settings(self) -> Cow<'a, Map<String, Value>> {
        self.0.planned()
    }

    /// The members of its description as they are now, without its status, tags and pending values.
    pub fn current_settings(self) -> &'a Map<String, Value> {
        &self.0.settings
    }

    /// Its tags.
    pub fn tags(self) -> &'a BTreeMap<String, String> {
        &self.0.tags
    }

    /// Its ARN, as its description has it.
    pub fn arn(self) -> &'a str {
        self.0.arn()
    }

    /// Its status. Types without one are always `available`.
    pub fn status(self) -> &'a str {
        self.0.status()
    }

    /// When its transition ends, if one is under way.
    pub fn busy_until(self) -> Option<Time> {
        self.0.busy_until()
    }

    /// Whether RDS has accepted its deletion, whatever the status says.
    pub fn is_being_deleted(self) -> bool {
        self.0.is_being_deleted()
    }

    /// The value that a parameter of this group has, from whatever source.
    pub fn parameter(self, name: &str) -> Option<&'a str> {
        Listed::in_group(self.0, self.1).ok()?.value_in(self.0, name)
    }

    /// Whether the source of a parameter of this group is `user`.
    pub fn overrides(self, name: &str) -> bool {
        self.0.overrides.contains_key(name)
    }

    /// The parameters of this group whose source is `user`.
    pub fn overridden(self) -> impl Iterator<Item = &'a str> {
        self.0.overrides.keys().map(String::as_str)
    }

    /// Whether this is its master password. `None` where the fake does not know the password.
    pub fn password_is(self, password: &str) -> Option<bool> {
        self.0.password_is(password)
    }
}
