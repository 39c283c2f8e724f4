//! A structural schema: pruning, defaults and validation.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use regex::Regex;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::{Problem, ProblemKind};
use crate::base::error::suggestion;
use crate::base::json::{self, Fields};
use crate::base::yaml::noun;

/// The schema of one value.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct SchemaNode {
    #[serde(rename = "type")]
    pub type_name: String,
    pub properties: BTreeMap<String, Arc<SchemaNode>>,
    pub items: Option<Box<SchemaNode>>,
    #[serde(deserialize_with = "deserialize_additional_properties")]
    pub additional_properties: Option<Box<SchemaNode>>,
    pub format: String,
    nullable: bool,
    required: Vec<String>,
    #[serde(rename = "enum")]
    choices: Vec<Value>,
    default: Option<Value>,
    #[serde(deserialize_with = "deserialize_pattern")]
    pattern: Option<Regex>,
    #[serde(alias = "minLength", alias = "minItems")]
    minimum: Option<f64>,
    #[serde(alias = "maxLength", alias = "maxItems")]
    maximum: Option<f64>,
    #[serde(rename = "x-kubernetes-preserve-unknown-fields")]
    pub keeps_unknown: bool,
    #[serde(skip)]
    index: OnceLock<PropertyIndex>,
}

/// Schemas have hundreds of properties, too many to go through on each write.
#[derive(Default)]
struct PropertyIndex {
    with_defaults: Vec<String>,
    by_length: BTreeMap<usize, Vec<(String, Arc<SchemaNode>)>>,
}

/// What becomes of a member of an object.
#[derive(PartialEq)]
enum Pruning {
    Kept,
    Pruned,
}

impl SchemaNode {
    fn index(&self) -> &PropertyIndex {
        self.index.get_or_init(|| {
            let mut index = PropertyIndex::default();
            for (name, node) in &self.properties {
                if node.default.is_some() {
                    index.with_defaults.push(name.clone());
                }
                index.by_length.entry(name.len()).or_default().push((name.clone(), node.clone()));
            }
            index
        })
    }

    /// The schema at a dotted path, which may lead through lists.
    pub fn at(&self, path: &str) -> Option<&SchemaNode> {
        path.split('.').try_fold(self, |node, name| node.item().property(name))
    }

    /// The schema of a list's items, or else this one.
    pub fn item(&self) -> &SchemaNode {
        self.items.as_deref().unwrap_or(self)
    }

    pub fn requires(&self, name: &str) -> bool {
        self.required.iter().any(|required| required == name)
    }

    pub fn property(&self, name: &str) -> Option<&SchemaNode> {
        self.properties.get(name).map(Arc::as_ref)
    }

    /// The property of this name, in upper or lower case.
    pub fn property_like(&self, name: &str) -> Option<(&String, &SchemaNode)> {
        let candidates = self.index().by_length.get(&name.len())?;
        let (name, node) = candidates.iter().find(|(own, _)| own.eq_ignore_ascii_case(name))?;
        Some((name, node))
    }

    /// Prunes unknown fields and nulls, fills in defaults, and lists what is wrong.
    pub fn admit(&self, value: &mut Value) -> Vec<Problem> {
        self.admit_patched(value, &Value::Null)
    }

    /// The same for a value that was valid before this merge patch. Null stands for any change.
    pub fn admit_patched(&self, value: &mut Value, patch: &Value) -> Vec<Problem> {
        if let Err(why) = self.check(value) {
            return vec![Problem { path: Vec::new(), kind: ProblemKind::Invalid(why) }];
        }
        match value {
            Value::Object(members) if !self.type_name.is_empty() => {
                self.admit_members(members, patch)
            }
            Value::Array(items) => self.admit_items(items),
            _ => Vec::new(),
        }
    }

    fn admit_members(&self, members: &mut Fields, patch: &Value) -> Vec<Problem> {
        let mut problems = Vec::new();
        if patch.is_object() {
            for (name, patch) in json::entries(patch) {
                if let Some(value) = members.get_mut(name)
                    && self.admit_member(name, value, patch, &mut problems) == Pruning::Pruned
                {
                    members.remove(name);
                }
            }
        } else {
            members.retain(|name, value| {
                self.admit_member(name, value, &Value::Null, &mut problems) == Pruning::Kept
            });
        }

        for name in &self.index().with_defaults {
            if let Some(default) = &self.properties[name].default {
                members.entry(name).or_insert_with(|| default.clone());
            }
        }

        for name in &self.required {
            if !members.contains_key(name) {
                problems.push(Problem::in_member(name, ProblemKind::Missing));
            }
        }
        problems
    }

    fn admit_member(
        &self,
        name: &str,
        value: &mut Value,
        patch: &Value,
        problems: &mut Vec<Problem>,
    ) -> Pruning {
        match self.property(name).or(self.additional_properties.as_deref()) {
            Some(node) if value.is_null() && node.nullable => Pruning::Kept,
            Some(_) if value.is_null() => Pruning::Pruned,
            Some(node) => {
                for problem in node.admit_patched(value, patch) {
                    problems.push(problem.under(name));
                }
                Pruning::Kept
            }
            None if self.keeps_unknown => Pruning::Kept,
            None => {
                let hint = suggestion(name, self.properties.keys().map(String::as_str));
                problems.push(Problem::in_member(name, ProblemKind::Unknown(hint)));
                Pruning::Pruned
            }
        }
    }

    fn admit_items(&self, items: &mut [Value]) -> Vec<Problem> {
        let Some(node) = &self.items else { return Vec::new() };
        let mut problems = Vec::new();
        for (index, item) in items.iter_mut().enumerate() {
            for problem in node.admit(item) {
                problems.push(problem.under(index));
            }
        }
        problems
    }

    /// Checks the value itself, and not its parts, against this node.
    pub fn check(&self, value: &mut Value) -> Result<(), String> {
        normalise_whole_number(value);

        let (has_type, wanted) = match self.type_name.as_str() {
            "string" => (value.is_string(), "a string"),
            "integer" => (value.is_i64(), "a whole number"),
            "number" => (value.is_number(), "a number"),
            "boolean" => (value.is_boolean(), "true or false"),
            "array" => (value.is_array(), "a list"),
            "object" => (value.is_object(), "a mapping"),
            _ => return Ok(()),
        };
        if !has_type {
            let was_unquoted =
                self.type_name == "string" && (value.is_number() || value.is_boolean());
            let hint = if was_unquoted { "; put it in quotes" } else { "" };
            return Err(format!("must be {wanted}, not {}{hint}", noun(value)));
        }
        self.check_constraints(value)
    }

    fn check_constraints(&self, value: &Value) -> Result<(), String> {
        if !self.choices.is_empty() && !self.choices.contains(value) {
            return Err(format!("must be one of {}", Value::from(self.choices.clone())));
        }
        if let Some(pattern) = &self.pattern
            && let Some(text) = value.as_str()
            && !pattern.is_match(text)
        {
            return Err(format!("must match {pattern}"));
        }
        if let Some(least) = self.minimum
            && magnitude(value) < least
        {
            return Err(format!("is below the minimum of {least}"));
        }
        if let Some(most) = self.maximum
            && magnitude(value) > most
        {
            return Err(format!("is above the maximum of {most}"));
        }
        Ok(())
    }
}

/// `true` stands for a schema that allows anything.
fn deserialize_additional_properties<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<Box<SchemaNode>>, D::Error> {
    match Value::deserialize(deserializer)? {
        Value::Bool(is_allowed) => Ok(is_allowed.then(Box::default)),
        schema => Option::deserialize(schema).map_err(serde::de::Error::custom),
    }
}

fn deserialize_pattern<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<Regex>, D::Error> {
    let pattern = String::deserialize(deserializer)?;
    Regex::new(&pattern).map(Some).map_err(serde::de::Error::custom)
}

/// The server stores 2.0 as 2.
fn normalise_whole_number(value: &mut Value) {
    if value.is_f64()
        && let Some(number) = value.as_f64()
        && number.fract() == 0.0
        && number.abs() < 1e15
    {
        *value = (number as i64).into();
    }
}

/// What a minimum or maximum bounds: a length, or the number itself.
fn magnitude(value: &Value) -> f64 {
    match value {
        Value::String(text) => text.chars().count() as f64,
        Value::Array(items) => items.len() as f64,
        other => other.as_f64().unwrap_or_default(),
    }
}
