//! A CRD's structural schema: pruning, defaults, validation and CEL rules.

use std::collections::BTreeMap;
use std::fmt;

use kube_cel::{CompiledSchema, Validator};
use regex::Regex;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::error::suggestion;
use crate::yaml::noun;

pub struct Schema {
    pub root: Node,
    /// The source, so that rules can be added to it.
    pub source: Value,
    rules: Option<CompiledSchema>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Node {
    #[serde(rename = "type")]
    pub type_name: String,
    pub properties: BTreeMap<String, Node>,
    pub items: Option<Box<Node>>,
    additional_properties: Option<Box<Node>>,
    required: Vec<String>,
    #[serde(rename = "enum")]
    choices: Vec<Value>,
    default: Option<Value>,
    #[serde(deserialize_with = "pattern")]
    pattern: Option<Regex>,
    #[serde(alias = "minLength", alias = "minItems")]
    minimum: Option<f64>,
    #[serde(alias = "maxLength", alias = "maxItems")]
    maximum: Option<f64>,
    #[serde(rename = "x-kubernetes-preserve-unknown-fields")]
    keeps_unknown: bool,
}

fn pattern<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Regex>, D::Error> {
    Regex::new(&String::deserialize(deserializer)?).map(Some).map_err(serde::de::Error::custom)
}

#[derive(Debug)]
pub struct Problem {
    pub path: Vec<String>,
    pub flaw: Flaw,
}

#[derive(Debug, PartialEq)]
pub enum Flaw {
    /// The field was pruned. Holds a hint.
    Unknown(String),
    Missing,
    Invalid(String),
}

impl Problem {
    /// As the API server writes it: `spec.tags[0].key`.
    pub fn field(&self) -> String {
        let part = |name: &String| {
            if name.parse::<usize>().is_ok() { format!("[{name}]") } else { format!(".{name}") }
        };
        self.path.iter().map(part).collect::<String>().trim_start_matches('.').to_owned()
    }
}

/// Never shows the value, which may be a password.
impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.flaw {
            Flaw::Unknown(hint) => write!(f, "unknown field `{}`{hint}", self.field()),
            Flaw::Missing => write!(f, "{}: Required value", self.field()),
            Flaw::Invalid(why) => write!(f, "{}: {why}", self.field()),
        }
    }
}

impl Schema {
    pub fn new(source: Value) -> Result<Self, String> {
        let mut root = Node::deserialize(&source).map_err(|error| error.to_string())?;
        // The server has its own rules for these.
        for name in ["apiVersion", "kind", "metadata"] {
            root.properties.insert(name.to_owned(), Node::default());
        }
        let has_rules = source.to_string().contains("x-kubernetes-validations");
        let rules = has_rules.then(|| kube_cel::compile_schema(&source));
        Ok(Self { root, source, rules })
    }

    /// Evaluates the CEL rules. Those that mention `oldSelf` run only where both sides have a value.
    pub fn broken_rules(&self, new: &Value, old: Option<&Value>) -> Vec<Problem> {
        thread_local!(static VALIDATOR: Validator = Validator::new());
        let Some(rules) = &self.rules else { return Vec::new() };
        let outcome = VALIDATOR.with(|validator| validator.validate_compiled(rules, new, old));
        let errors = outcome.err().into_iter().flat_map(|errors| errors.into_vec());
        let problem = |error: kube_cel::ValidationError| {
            let path: Vec<_> = error.field_path.split('.').map(str::to_owned).collect();
            let node = path.iter().try_fold(&self.root, |node, name| node.properties.get(name));
            let type_name = node.map_or("object", |node| &node.type_name);
            let why = format!("Invalid value: \"{type_name}\": {}", error.message);
            Problem { path, flaw: Flaw::Invalid(why) }
        };
        errors.map(problem).collect()
    }
}

impl Node {
    /// Prunes unknown fields and nulls, fills in defaults, and lists what is wrong.
    pub fn admit(&self, value: &mut Value) -> Vec<Problem> {
        if let Err(why) = self.check(value) {
            return vec![Problem { path: Vec::new(), flaw: Flaw::Invalid(why) }];
        }
        let mut problems = Vec::new();
        let mut add = |name: &dyn ToString, found: Vec<Problem>| {
            for mut problem in found {
                problem.path.insert(0, name.to_string());
                problems.push(problem);
            }
        };
        let flaw = |flaw| vec![Problem { path: Vec::new(), flaw }];
        match value {
            Value::Object(members) if !self.type_name.is_empty() => {
                members.retain(|name, value| {
                    match self.properties.get(name).or(self.additional_properties.as_deref()) {
                        Some(_) if value.is_null() => return false,
                        Some(node) => add(name, node.admit(value)),
                        None if self.keeps_unknown => {}
                        None => {
                            let hint = suggestion(name, self.properties.keys().map(String::as_str));
                            add(name, flaw(Flaw::Unknown(hint)));
                            return false;
                        }
                    }
                    true
                });
                for (name, node) in &self.properties {
                    if let Some(default) = &node.default {
                        members.entry(name).or_insert_with(|| default.clone());
                    }
                }
                for name in self.required.iter().filter(|name| !members.contains_key(*name)) {
                    add(name, flaw(Flaw::Missing));
                }
            }
            Value::Array(items) => {
                for (index, item) in items.iter_mut().enumerate() {
                    add(
                        &index,
                        self.items.as_ref().map(|node| node.admit(item)).unwrap_or_default(),
                    );
                }
            }
            _ => {}
        }
        problems
    }

    fn check(&self, value: &mut Value) -> Result<(), String> {
        // The server stores 2.0 as 2.
        if let Some(whole) =
            value.as_f64().filter(|n| value.is_f64() && n.fract() == 0.0 && n.abs() < 1e15)
        {
            *value = (whole as i64).into();
        }
        let (fits, wanted) = match self.type_name.as_str() {
            "string" => (value.is_string(), "a string"),
            "integer" => (value.is_i64(), "a whole number"),
            "number" => (value.is_number(), "a number"),
            "boolean" => (value.is_boolean(), "true or false"),
            "array" => (value.is_array(), "a list"),
            "object" => (value.is_object(), "a mapping"),
            _ => return Ok(()),
        };
        if !fits {
            let was_unquoted =
                self.type_name == "string" && (value.is_number() || value.is_boolean());
            let hint = if was_unquoted { "; put it in quotes" } else { "" };
            return Err(format!("must be {wanted}, not {}{hint}", noun(value)));
        }
        if !self.choices.is_empty() && !self.choices.contains(value) {
            return Err(format!("must be one of {}", Value::from(self.choices.clone())));
        }
        if let Some((pattern, text)) = self.pattern.as_ref().zip(value.as_str())
            && !pattern.is_match(text)
        {
            return Err(format!("must match {pattern}"));
        }
        let size = || match &*value {
            Value::String(text) => text.chars().count() as f64,
            Value::Array(items) => items.len() as f64,
            other => other.as_f64().unwrap_or_default(),
        };
        match (self.minimum, self.maximum) {
            (Some(least), _) if size() < least => Err(format!("is below the minimum of {least}")),
            (_, Some(most)) if size() > most => Err(format!("is above the maximum of {most}")),
            _ => Ok(()),
        }
    }
}
