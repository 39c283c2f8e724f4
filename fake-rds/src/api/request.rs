//! A call whose input fits the API's model.

use std::fmt;
use std::sync::Arc;

use serde_json::Value;

use super::API_VERSION;
use super::model::{MODEL, Operation, Shape};
use super::query::{self, Form, is_added_by_sdk, join, unknown_member};
use crate::base::error::{Error, Result, ensure};
use crate::base::redaction::{MASK, is_password, mentions_password};
use crate::base::text::is_unprintable;

/// An action and its input, checked against the API's model. A request means the same in memory
/// as on the wire, and a clone shares the input.
#[derive(Clone)]
pub struct Request {
    action: &'static str,
    pub(crate) operation: &'static Operation,
    input: Arc<Value>,
}

pub(crate) fn is_write(action: &str) -> bool {
    !["Describe", "List", "Download"].iter().any(|verb| action.starts_with(verb))
}

fn operation(action: &str) -> Result<(&'static String, &'static Operation)> {
    MODEL
        .operations
        .get_key_value(action)
        .ok_or_else(|| Error::new("InvalidAction", format!("{action} is not an action of RDS.")))
}

impl Request {
    /// Checks `input`, an object with the API's member names. Nulls and empty structures, which
    /// the wire cannot carry, are dropped. So is the `DestinationRegion` that an SDK adds.
    pub fn new(action: &str, mut input: Value) -> Result<Self> {
        let (action, operation) = operation(action)?;
        if let Some(members) = input.as_object_mut() {
            members.retain(|name, _| !is_added_by_sdk(operation.input(), name));
        }
        conform(operation.input(), &mut input, &|| String::new())?;
        Ok(Self { action, operation, input: Arc::new(input) })
    }

    /// Reads a form-encoded request body or query string.
    pub fn from_query(query: &[u8]) -> Result<Self> {
        Self::from_form(&Form::parse(query)?)
    }

    pub(crate) fn from_form(form: &Form) -> Result<Self> {
        let action = form
            .get("Action")
            .ok_or_else(|| Error::new("MissingAction", "The request has no Action."))?;
        ensure(form.get("Version").is_none_or(|version| version == API_VERSION), || {
            Error::new("InvalidAction", format!("{action} needs Version={API_VERSION}."))
        })?;
        let (_, operation) = operation(action)?;
        Self::new(action, form.decode(operation.input())?)
    }

    /// The form-encoded body that SDKs would send.
    pub fn to_query(&self) -> String {
        query::encode(self.action, self.operation.input(), &self.input)
    }

    /// The action's name.
    pub fn action(&self) -> &'static str {
        self.action
    }

    /// The input, passwords included.
    pub fn input(&self) -> &Value {
        &self.input
    }

    /// The input, fit for a log.
    pub fn masked_input(&self) -> Value {
        self.clone().into_masked_input()
    }

    pub(crate) fn into_masked_input(self) -> Value {
        let mut input = Arc::unwrap_or_clone(self.input);
        for (name, value) in input.as_object_mut().into_iter().flatten() {
            if value.is_string() && (is_password(name) || name == "PreSignedUrl") {
                *value = MASK.into();
            }
            if name == "OptionsToInclude"
                && let Value::Array(options) = value
            {
                options.iter_mut().for_each(mask_option_settings);
            }
        }
        input
    }

    /// False for actions that only read.
    pub fn is_write(&self) -> bool {
        is_write(self.action)
    }

    /// The same, for an action by name.
    pub fn is_write_action(action: &str) -> bool {
        is_write(action)
    }

    /// Every action of the RDS API, implemented or not.
    pub fn actions() -> impl Iterator<Item = &'static str> {
        MODEL.operations.keys().map(String::as_str)
    }

    /// The JSON Schema of an action's reply, if it has one.
    pub fn reply_schema(action: &str) -> Option<Value> {
        Some(MODEL.operations.get(action)?.output.as_ref()?.shape().to_schema())
    }

    /// The JSON Schema of an action's input.
    pub fn input_schema(action: &str) -> Option<Value> {
        Some(MODEL.operations.get(action)?.input().to_schema())
    }

    /// The members that an action's input may have.
    pub fn members(action: &str) -> impl Iterator<Item = &'static str> + use<> {
        let input = MODEL.operations.get(action).map(Operation::input);
        input.into_iter().flat_map(Shape::member_names)
    }
}

/// Some options take a password as a setting.
fn mask_option_settings(option: &mut Value) {
    let Some(Value::Array(settings)) = option.get_mut("OptionSettings") else { return };
    for setting in settings {
        if mentions_password(setting["Name"].as_str().unwrap_or_default()) {
            setting["Value"] = MASK.into();
        }
    }
}

impl PartialEq for Request {
    fn eq(&self, other: &Self) -> bool {
        self.action == other.action && self.input == other.input
    }
}

impl fmt::Debug for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.action, self.masked_input())
    }
}

/// Checks `value` against its shape, and drops what the wire cannot carry.
/// `path` is a function because it is needed only for a refusal.
fn conform(shape: &Shape, value: &mut Value, path: &dyn Fn() -> String) -> Result<()> {
    let is_void = |shape: &Shape, value: &Value| {
        let is_structure = matches!(shape, Shape::Structure { .. });
        value.is_null() || (is_structure && value.as_object().is_some_and(|map| map.is_empty()))
    };
    match (shape, &mut *value) {
        (Shape::Structure { members, required }, Value::Object(given)) => {
            let mut void = Vec::new();
            for (name, value) in given.iter_mut() {
                let path = || join(&path(), name);
                let shape = members.get(name).ok_or_else(|| unknown_member(&path()))?.shape();
                if !value.is_null() {
                    conform(shape, value, &path)?;
                }
                if is_void(shape, value) {
                    void.push(name.clone());
                }
            }
            for name in void {
                given.remove(&name);
            }
            if let Some(name) = required.iter().find(|name| !given.contains_key(*name)) {
                let message = format!("The parameter {} must be provided.", join(&path(), name));
                return Err(Error::new("MissingParameter", message));
            }
        }
        (Shape::List { of, .. }, Value::Array(items)) => {
            for (index, item) in (1..).zip(items.iter_mut()) {
                conform(of.shape(), item, &|| join(&path(), index))?;
            }
            items.retain(|item| !is_void(of.shape(), item));
        }
        (Shape::Map { of }, Value::Object(entries)) => {
            for (key, value) in entries {
                conform(of.shape(), value, &|| join(&path(), key))?;
            }
        }
        (Shape::String | Shape::Timestamp, Value::String(text)) => {
            ensure(!text.contains(is_unprintable), || {
                Error::value(format!("{} must be UTF-8 without control characters.", path()))
            })?;
        }
        (Shape::Boolean, Value::Bool(_)) => {}
        (Shape::Integer, Value::Number(number))
            if number.as_i64().is_some_and(|number| i32::try_from(number).is_ok()) => {}
        (Shape::Long, Value::Number(number)) if number.is_i64() => {}
        (Shape::Double, Value::Number(number)) => *value = number.as_f64().into(),
        _ => {
            let path = path();
            let name = if path.is_empty() { "The input" } else { &path };
            return Err(Error::value(format!("{name} must be {}.", shape.noun())));
        }
    }
    Ok(())
}
