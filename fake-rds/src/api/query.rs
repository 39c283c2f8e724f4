//! Requests as form-encoded pairs: `Tags.Tag.1.Key=team`.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde_json::{Map, Value};

use super::API_VERSION;
use super::model::Shape;
use crate::base::error::{Error, Result, ensure};

/// Far above any list that RDS accepts.
const MAX_LIST_INDEX: u32 = 10_000;

/// The pairs of a request, by key.
pub struct Form<'a>(BTreeMap<Cow<'a, str>, Cow<'a, str>>);

/// A key and its value.
type Pair<'a> = (&'a str, &'a str);

fn malformed(message: String) -> Error {
    Error::new("MalformedQueryString", message)
}

impl<'a> Form<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let mut pairs = BTreeMap::new();
        for (key, value) in form_urlencoded::parse(bytes) {
            let repeated = pairs.insert(key.clone(), value).is_some();
            ensure(!repeated, || malformed(format!("{key} is given twice.")))?;
        }
        Ok(Self(pairs))
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(Cow::as_ref)
    }

    /// The input members, without the action and the signature.
    pub fn decode(&self, shape: &Shape) -> Result<Value> {
        let entries = self.0.iter().map(|(key, value)| (key.as_ref(), value.as_ref()));
        let members = entries.filter(|(key, _)| !is_envelope(key) && !is_added_by_sdk(shape, key));
        decode(shape, "", members.collect())
    }
}

/// The Go SDK v1 sends `DestinationRegion` with each action that it can presign. The model lacks
/// that member, and RDS takes no notice of it.
pub fn is_added_by_sdk(input: &Shape, member: &str) -> bool {
    member == "DestinationRegion" && input.member("SourceRegion").is_some()
}

fn is_envelope(key: &str) -> bool {
    const KEYS: [&str; 6] =
        ["Action", "Version", "AWSAccessKeyId", "Expires", "SecurityToken", "Timestamp"];
    KEYS.contains(&key) || key.starts_with("X-Amz-") || key.starts_with("Signature")
}

pub fn join(path: &str, part: impl std::fmt::Display) -> String {
    if path.is_empty() { part.to_string() } else { format!("{path}.{part}") }
}

fn split(key: &str) -> (&str, &str) {
    key.split_once('.').unwrap_or((key, ""))
}

/// `entries` hold what is left of their keys below `path`.
fn decode(shape: &Shape, path: &str, entries: Vec<Pair>) -> Result<Value> {
    let wrong_type = || Error::value(format!("{path} must be {}.", shape.noun()));
    match shape {
        Shape::Structure { members, .. } => {
            let mut grouped: BTreeMap<&str, Vec<Pair>> = BTreeMap::new();
            for (key, value) in entries {
                ensure(!key.is_empty() || path.is_empty(), wrong_type)?;
                let (name, rest) = split(key);
                grouped.entry(name).or_default().push((rest, value));
            }
            let mut decoded = Map::new();
            for (name, entries) in grouped {
                let path = join(path, name);
                let member = members.get(name).ok_or_else(|| unknown_member(&path))?;
                decoded.insert(name.to_owned(), decode(member.shape(), &path, entries)?);
            }
            Ok(Value::Object(decoded))
        }
        Shape::List { .. } if entries == [("", "")] => Ok(Value::Array(Vec::new())),
        Shape::Map { .. } if entries == [("", "")] => Ok(Value::Object(Map::new())),
        Shape::List { of, element } => by_index(path, element, entries)?
            .into_iter()
            .map(|(index, entries)| decode(of.shape(), &join(path, index), entries))
            .collect(),
        Shape::Map { of } => {
            let mut decoded = Map::new();
            for (index, entries) in by_index(path, "entry", entries)? {
                let [("key", key), ("value", value)] = entries[..] else {
                    return Err(wrong_type());
                };
                let value = decode(of.shape(), &join(path, index), vec![("", value)])?;
                decoded.insert(key.to_owned(), value);
            }
            Ok(Value::Object(decoded))
        }
        scalar => match entries[..] {
            [("", text)] => scalar.parse(text).ok_or_else(wrong_type),
            _ => Err(wrong_type()),
        },
    }
}

pub fn unknown_member(path: &str) -> Error {
    Error::new("InvalidQueryParameter", format!("{path} is not a member of this request."))
}

/// SDKs write the model's name for an item and the API reference writes `member`. Both pass.
fn by_index<'a>(
    path: &str,
    element: &str,
    entries: Vec<Pair<'a>>,
) -> Result<BTreeMap<u32, Vec<Pair<'a>>>> {
    let mut items: BTreeMap<u32, Vec<Pair>> = BTreeMap::new();
    for (key, value) in entries {
        let (name, rest) = split(key);
        let (index, rest) = split(rest);
        let index = match index.parse() {
            Ok(index @ 1..=MAX_LIST_INDEX) if name == element || name == "member" => index,
            _ => {
                let message =
                    format!("Items of {path} are {path}.{element}.1 to .{MAX_LIST_INDEX}.");
                return Err(malformed(message));
            }
        };
        items.entry(index).or_default().push((rest, value));
    }
    Ok(items)
}

pub fn encode(action: &str, shape: &Shape, input: &Value) -> String {
    let mut form = form_urlencoded::Serializer::new(String::new());
    form.append_pair("Action", action).append_pair("Version", API_VERSION);
    flatten(shape, "", input, &mut |key, value| {
        form.append_pair(key, value);
    });
    form.finish()
}

fn flatten(shape: &Shape, path: &str, value: &Value, emit: &mut dyn FnMut(&str, &str)) {
    match (shape, value) {
        (Shape::Structure { members, .. }, Value::Object(given)) => {
            for (name, value) in given {
                flatten(members[name].shape(), &join(path, name), value, emit);
            }
        }
        (_, Value::Array(items)) if items.is_empty() => emit(path, ""),
        (_, Value::Object(entries)) if entries.is_empty() => emit(path, ""),
        (Shape::List { of, element }, Value::Array(items)) => {
            for (index, item) in (1..).zip(items) {
                flatten(of.shape(), &format!("{path}.{element}.{index}"), item, emit);
            }
        }
        (Shape::Map { of }, Value::Object(entries)) => {
            for (index, (key, value)) in (1..).zip(entries) {
                emit(&format!("{path}.entry.{index}.key"), key);
                flatten(of.shape(), &format!("{path}.entry.{index}.value"), value, emit);
            }
        }
        (_, Value::String(text)) => emit(path, text),
        (_, scalar) => emit(path, &scalar.to_string()),
    }
}
