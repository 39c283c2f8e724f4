//! Which kinds and fields a controller has, and what a scenario uses beyond those.

use serde_json::Value;

use crate::base::json::Json;
use crate::base::source::Span;
use crate::kinds::helper::{self, Helper};
use crate::kinds::{self, Kind, foreign};
use crate::kube::ObjectRef;
use crate::models::Subject;
use crate::scenario::Scenario;
use crate::world::binary::Release;

#[derive(Clone, Copy)]
pub enum Abilities<'a> {
    Model(&'a Subject),
    /// With its name in messages.
    Binary(&'a str, &'a Release),
}

/// A kind or field that a scenario uses, and a controller cannot take.
pub struct SupportGap<'a> {
    pub span: &'a Span,
    pub reason: String,
}

impl<'a> Abilities<'a> {
    fn name(self) -> &'a str {
        match self {
            Self::Model(subject) => subject.name(),
            Self::Binary(name, _) => name,
        }
    }

    pub fn manages(self, kind: &Kind) -> bool {
        match self {
            Self::Model(subject) => {
                subject.start().manages(&ObjectRef::new(kind.group, kind.name, "", "any"))
            }
            Self::Binary(_, release) => release.manages(kind),
        }
    }

    pub fn lacks(self) -> &'a [(&'static Kind, String)] {
        match self {
            Self::Model(subject) => &subject.lacks,
            Self::Binary(_, release) => &release.lacks,
        }
    }

    pub fn gap_in(self, object: &ObjectRef, body: &Value) -> Option<String> {
        if let Ok(Some(_)) = Helper::of(body) {
            let has_it = matches!(self, Self::Binary(_, release) if release.defines(object));
            return (!has_it).then(|| format!("{} has no {}", self.name(), object.kind()));
        }
        if let Self::Binary(name, release) = self
            && foreign::of(object).is_some()
            && !release.defines(object)
        {
            return Some(format!("the CRDs of {name} lack {}", object.group_kind()));
        }
        if !self.manages(kinds::of(object)?) {
            return Some(format!("{} does not manage {}", self.name(), object.group_kind()));
        }
        self.missing_field(object, body)
    }

    fn missing_field(self, object: &ObjectRef, body: &Value) -> Option<String> {
        for (kind, path) in self.lacks() {
            if kind.is_kind_of(object) && !body.at(path).is_null() {
                return Some(format!("{} has no field {}.{path}", self.name(), kind.name));
            }
        }
        None
    }

    /// The first kind or field that it cannot take, among those that come before an `upgrade`.
    pub fn first_gap_before_upgrade(self, scenario: &Scenario) -> Option<SupportGap<'_>> {
        scenario.writes_before_upgrade().find_map(|(span, name, body)| {
            Some(SupportGap { span, reason: self.gap_in(&name, body)? })
        })
    }

    /// The scenario's first kind that it cannot take, or else the first such field.
    pub fn first_gap(self, scenario: &Scenario) -> Option<SupportGap<'_>> {
        for (name, span) in &scenario.managed {
            if let Some(reason) = self.gap_in(name, &Value::Null) {
                return Some(SupportGap { span, reason });
            }
        }
        for (span, name, body) in scenario.writes() {
            let gap = if helper::is_helper(&name) || foreign::of(&name).is_some() {
                self.gap_in(&name, body)
            } else {
                self.missing_field(&name, body)
            };
            if let Some(reason) = gap {
                return Some(SupportGap { span, reason });
            }
        }
        None
    }
}
