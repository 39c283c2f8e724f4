//! An object is excused when no controller could do what it asks, and a condition says so.
//!
//! # Flow
//!
//! [`find`] goes through these steps:
//!
//! 1. A database that someone else has stopped excuses its object, with no condition needed.
//! 2. An object with no complaint in its conditions has no excuse. That is the usual case, and it
//!    saves the costly next step.
//! 3. `obstacle` lists what no controller could get past: a pause, an absent Secret or referent, a
//!    resource that another object has made, a field that is fixed at creation, or a refusal.
//!    `dry_run` finds the refusals, by sending the user's own values to a copy of the fake.
//! 4. Each obstacle is matched against the complaints. An error that names it excuses the whole
//!    object. Any other complaint excuses only those of the obstacle's fields that it names.
//!
//! # Guarantees
//!
//! - A controller cannot excuse itself. Its conditions only confirm an obstacle that was found
//!   without them.
//! - What the controller brought on itself is no obstacle: a value that it sent unasked, or a fixed
//!   field that it created wrongly.
//! - Looking for an excuse leaves the run's RDS untouched.

mod dry_run;
mod obstacle;

use super::history::Phase;
use super::view::ObjectView;
use crate::base::json::Json;
use crate::kinds::Form;

/// How far an object is excused, and why.
pub enum Excuses {
    /// Someone else has stopped its database. That is ordinary, so a scenario need not allow it.
    Stopped { reason: String },
    /// The object as a whole is stuck.
    Whole { reason: String },
    /// These fields, if any, cannot be delivered. The rest of the object is still checked.
    Fields(Vec<FieldExcuse>),
}

pub struct FieldExcuse {
    field: String,
    reason: String,
}

impl Excuses {
    pub fn covers_all(&self) -> bool {
        self.reason_for_all().is_some()
    }

    pub fn covers(&self, field: &str) -> bool {
        self.covers_all() || self.fields().iter().any(|excuse| excuse.field == field)
    }

    pub fn covers_something(&self) -> bool {
        self.covers_all() || !self.fields().is_empty()
    }

    pub fn reasons(&self) -> impl Iterator<Item = &str> {
        let of_fields = self.fields().iter().map(|excuse| excuse.reason.as_str());
        self.reason_for_all().into_iter().chain(of_fields)
    }

    /// Why nothing about the object can be tested, where the scenario has to allow that.
    pub fn why_untested(self) -> Option<String> {
        match self {
            Excuses::Whole { reason } => Some(reason),
            Excuses::Stopped { .. } | Excuses::Fields(_) => None,
        }
    }

    fn reason_for_all(&self) -> Option<&str> {
        match self {
            Excuses::Stopped { reason } | Excuses::Whole { reason } => Some(reason),
            Excuses::Fields(_) => None,
        }
    }

    fn fields(&self) -> &[FieldExcuse] {
        match self {
            Excuses::Stopped { .. } | Excuses::Whole { .. } => &[],
            Excuses::Fields(fields) => fields,
        }
    }
}

pub fn find(view: &ObjectView) -> Excuses {
    if is_held_up_by_a_stop(view) {
        let reason = format!("someone else has stopped {}", view.history.resource);
        return Excuses::Stopped { reason };
    }

    let conventions = view.history.kind.conventions;
    let complaints =
        view.object().map(|object| conventions.complaints(&object)).unwrap_or_default();
    if complaints.is_empty() {
        return Excuses::Fields(Vec::new());
    }

    let mut excused_fields = Vec::new();
    for obstacle in obstacle::find(view) {
        if complaints
            .iter()
            .any(|complaint| complaint.is_error() && obstacle.is_named_by(complaint))
        {
            return Excuses::Whole { reason: obstacle.reason };
        }
        for field in obstacle.fields {
            if complaints.iter().any(|complaint| complaint.names_field(&field)) {
                excused_fields.push(FieldExcuse { field, reason: obstacle.reason.clone() });
            }
        }
    }
    Excuses::Fields(excused_fields)
}

/// RDS modifies no stopped database, but deletes one unless it is protected.
fn is_held_up_by_a_stop(view: &ObjectView) -> bool {
    let is_stopped =
        view.resource_history().is_some_and(|resource| resource.outside.has_stopped_it);
    if !is_stopped || view.history.kind.has_form(Form::Power) {
        return false;
    }
    let Some(truth) = view.truth() else { return false };

    let history = view.history;
    match history.phase {
        Phase::Wanted => {
            !truth.is_being_deleted() && (history.may_manage() || history.is_read_only())
        }
        Phase::Deleting => {
            view.resource_must_go()
                && truth.current_settings().at("DeletionProtection") == true
                && history.kind.lifts_protection(history.wanted())
        }
        Phase::Gone | Phase::Closed => false,
    }
}
