//! What someone other than the controller has done to a resource. No controller is to blame for a
//! change that RDS does not show, or for a database that its owner has stopped.

use std::collections::BTreeMap;
use std::time::Duration;

use fake_rds::{Change, Revision, Time, Truth};
use serde_json::Value;

use super::resource::ChangeCause;
use crate::base::json::Json;

/// RDS can queue a change to these for the maintenance window, and never lists it as pending.
const UNLISTED_SETTINGS: [&str; 2] = ["DBClusterInstanceClass", "NetworkType"];
/// By then a window has passed, and a Describe call shows what became of a queued change.
const LONGEST_QUEUE: Duration = Duration::from_hours(9 * 24);

#[derive(Default)]
pub struct OutsideChanges {
    /// The resource as it was before each of them.
    replaced_states: Vec<Revision>,
    password: Option<PasswordChange>,
    unlisted: BTreeMap<&'static str, UnlistedChange>,
    pub has_stopped_it: bool,
}

/// The first of the outside changes to the password since the controller last set it.
struct PasswordChange {
    at: Time,
    before: Revision,
}

/// An outside change to the queued value of one of [`UNLISTED_SETTINGS`].
struct UnlistedChange {
    at: Time,
    replaced_value: Value,
}

impl OutsideChanges {
    /// It takes every change, since the controller's own can undo an outside one.
    pub(super) fn record(&mut self, change: &Change, cause: ChangeCause) {
        let is_outside = cause == ChangeCause::User;
        let Some(after) = change.after.as_ref().map(Revision::truth) else {
            // An adopted spec outlives the resource whose values it took.
            let mut replaced_states = std::mem::take(&mut self.replaced_states);
            replaced_states.extend(change.before.clone());
            *self = Self { replaced_states, ..Self::default() };
            return;
        };

        let was_stopped = change.before.as_ref().is_some_and(|before| before.truth().is_stopped());
        if after.is_stopped() != was_stopped {
            self.has_stopped_it = after.is_stopped() && is_outside;
        }

        let Some(before) = &change.before else { return };
        if !change.altered {
            return;
        }
        if is_outside {
            self.replaced_states.push(before.clone());
        }
        if !after.has_same_password(before.truth()) {
            if !is_outside {
                self.password = None;
            } else if self.password.is_none() {
                self.password = Some(PasswordChange { at: change.at, before: before.clone() });
            }
        }
        for setting in UNLISTED_SETTINGS {
            if is_outside || self.unlisted.contains_key(setting) {
                self.record_unlisted(setting, before.truth(), after, change.at, cause);
            }
        }
    }

    fn record_unlisted(
        &mut self,
        setting: &'static str,
        before: Truth,
        after: Truth,
        at: Time,
        cause: ChangeCause,
    ) {
        let has_landed =
            before.committed_settings().at(setting) != after.committed_settings().at(setting);
        if has_landed {
            self.unlisted.remove(setting);
            return;
        }

        let queued_before = before.settings().at(setting).clone();
        if queued_before == *after.settings().at(setting) {
            return;
        }
        let earlier = self.unlisted.remove(setting);
        if cause == ChangeCause::User {
            let replaced_value = earlier.map_or(queued_before, |earlier| earlier.replaced_value);
            self.unlisted.insert(setting, UnlistedChange { at, replaced_value });
        }
    }

    /// Whether RDS had this password until someone else changed it, at `since` or later.
    pub fn have_replaced_password(&self, password: &str, since: Time) -> bool {
        self.password.as_ref().is_some_and(|change| {
            change.at >= since && change.before.truth().password_is(password) == Some(true)
        })
    }

    pub fn replaced_states(&self) -> impl Iterator<Item = Truth<'_>> {
        self.replaced_states.iter().map(Revision::truth)
    }

    /// Each setting whose queued value someone has replaced, with that value, for as long as a
    /// controller cannot see that.
    pub fn values_replaced_unseen(&self, now: Time) -> impl Iterator<Item = (&str, &Value)> {
        let unseen =
            self.unlisted.iter().filter(move |(_, change)| now - change.at < LONGEST_QUEUE);
        unseen.map(|(setting, change)| (*setting, &change.replaced_value))
    }
}
