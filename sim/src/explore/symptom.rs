//! What went wrong in a run, without the names and values that differ from run to run.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display, Formatter};

use fake_rds::ResourceType;
use serde_json::Value;

use crate::base::json;
use crate::checks::{Check, Violation};
use crate::kinds::{self, Field};

/// How much of a message tells it from others.
const TELLING_WORDS: usize = 9;

/// These fail nearest to the root cause, so they are never put down to an error or to another check.
const ROOT_CHECKS: [Check; 5] = [
    Check::OthersAreUntouched,
    Check::DataIsKept,
    Check::ChangesAreAskedFor,
    Check::WritesAreAccepted,
    Check::SpecIsPreserved,
];

/// Almost any other failure can make these fail too, so they count only if they rank first.
const VAGUE_CHECKS: [Check; 3] = [Check::Settles, Check::FaultsLeaveNoMark, Check::NothingLeaks];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Symptom {
    pub kind: String,
    /// `None` where an error blocks the whole object, and any check may be the one to notice.
    pub check: Option<Check>,
    pub topic: Topic,
}

/// What a symptom is about. Fields that are likely to fail for one reason share a topic.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Nothing,
    /// The start of the error that blocks the object.
    Error(String),
    Field(String),
    /// Entries that the user took out of this field.
    Removed(String),
    Unset,
    UnsetAfterAdoption,
    Overwritten,
    Fixed,
}

impl Display for Topic {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Topic::Nothing => Ok(()),
            Topic::Error(text) | Topic::Field(text) => f.write_str(text),
            Topic::Removed(name) => write!(f, "removed {name}"),
            Topic::Unset => f.write_str("unset fields"),
            Topic::UnsetAfterAdoption => f.write_str("unset fields after adoption"),
            Topic::Overwritten => f.write_str("overwritten fields"),
            Topic::Fixed => f.write_str("fixed fields"),
        }
    }
}

impl Symptom {
    fn new(violation: &Violation, check: Option<Check>, topic: Topic) -> Self {
        let kind = violation.object.as_ref().map_or("RDS", |object| object.kind());
        Self { kind: kind.to_owned(), check, topic }
    }
}

impl Display for Symptom {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let check = self.check.map_or("is stuck on", Check::name);
        f.write_str(format!("{} {check} {}", self.kind, self.topic).trim_end())
    }
}

/// Each symptom, with the violation that shows it. One that only follows from another is left out.
pub fn symptoms(violations: &[Violation]) -> BTreeMap<Symptom, &Violation> {
    let mut ranked: Vec<_> =
        violations.iter().filter(|violation| violation.check != Check::Assertion).collect();
    ranked.sort_by_key(|violation| (!ROOT_CHECKS.contains(&violation.check), violation.check));

    let mut symptoms = BTreeMap::new();
    // A field of an object belongs to the first violation that names it.
    let mut explained = BTreeSet::new();
    for (rank, violation) in ranked.into_iter().enumerate() {
        if rank > 0 && VAGUE_CHECKS.contains(&violation.check) {
            continue;
        }

        let mut new_fields = Vec::new();
        for field in &violation.fields {
            if explained.insert((&violation.object, field)) {
                new_fields.push(field.as_str());
            }
        }
        for symptom in symptoms_of(violation, &new_fields) {
            symptoms.entry(symptom).or_insert(violation);
        }
    }
    symptoms
}

/// `new_fields` are those of the violation's fields that no other has explained.
fn symptoms_of(violation: &Violation, new_fields: &[&str]) -> Vec<Symptom> {
    if let Some(error) = &violation.blocking_error
        && !ROOT_CHECKS.contains(&violation.check)
    {
        return vec![Symptom::new(violation, None, Topic::Error(telling_words(error)))];
    }

    let check = Some(violation.check);
    if violation.fields.is_empty() || violation.object.is_none() {
        return vec![Symptom::new(violation, check, Topic::Nothing)];
    }
    let symptom = |path: &&str| Symptom::new(violation, check, field_topic(violation, path));
    new_fields.iter().map(symptom).collect()
}

/// A message's first words, without the names of resources and their types, numbers and the like.
pub fn telling_words(message: &str) -> String {
    let is_type =
        |word: &str| word == "Resource" || ResourceType::ALL.iter().any(|it| it.noun() == word);
    let mut words = Vec::new();
    let mut previous = "";
    for word in message.split_whitespace() {
        let word = word.trim_matches(|c: char| c.is_ascii_punctuation());
        let is_name = is_type(word) || (is_type(previous) && previous != "Resource");
        if !is_name && !word.is_empty() && word.chars().all(char::is_alphabetic) {
            words.push(word);
        }
        previous = word;
    }
    words.truncate(TELLING_WORDS);
    words.join(" ")
}

fn field_topic(violation: &Violation, path: &str) -> Topic {
    let name = kinds::field_name(path);
    let difference = violation.differences.iter().find(|difference| difference.field == path);
    match difference.map(|difference| &difference.wanted) {
        Some(Value::Null) if violation.is_adopted => Topic::UnsetAfterAdoption,
        Some(Value::Null) => Topic::Unset,
        Some(wanted) if only_removes_entries(wanted) => Topic::Removed(name.to_owned()),
        _ if violation.check == Check::SpecIsPreserved => Topic::Overwritten,
        _ if is_fixed_field(violation, name) => Topic::Fixed,
        _ => Topic::Field(name.to_owned()),
    }
}

fn only_removes_entries(wanted: &Value) -> bool {
    wanted.is_object() && json::entries(wanted).all(|(_, value)| value.is_null())
}

fn is_fixed_field(violation: &Violation, name: &str) -> bool {
    let Some(kind) = violation.object.as_ref().and_then(kinds::of) else { return false };
    kind.field(name).and_then(Field::mapping).is_some_and(|mapping| mapping.is_fixed())
}
