//! The pattern of an `assert` step. One that could never match would make `lacks` hold for anything,
//! so its keys and types are checked against the CRD or the API's model.

use fake_rds::redaction;
use std::sync::LazyLock;

use base64::prelude::{BASE64_STANDARD, Engine};
use fake_rds::Request;
use serde_json::{Value, json};

use super::schemas::compile;
use crate::base::error::{self, Error, suggestion};
use crate::base::yaml::{Content, Entry, Node};
use crate::kinds::api;
use crate::kube::schema;
use crate::kube::{ObjectRef, Schemas};

static METADATA: LazyLock<schema::SchemaNode> = LazyLock::new(|| {
    let text = json!({"type": "string"});
    let number = json!({"type": "integer"});
    let text_map = json!({"type": "object", "additionalProperties": text});
    compile(json!({"type": "object", "properties": {
        "name": text, "namespace": text, "generateName": text, "uid": text, "resourceVersion": text,
        "creationTimestamp": text, "deletionTimestamp": text,
        "generation": number, "deletionGracePeriodSeconds": number,
        "labels": text_map, "annotations": text_map,
        "finalizers": {"type": "array", "items": text},
        "ownerReferences": {"type": "array"}, "managedFields": {"type": "array"},
    }}))
});

/// A Secret as it is stored, which is without `stringData`.
static SECRET: LazyLock<schema::SchemaNode> = LazyLock::new(|| {
    compile(json!({"type": "object", "properties": {
        "data": {"type": "object", "additionalProperties": {"type": "string", "format": "byte"}},
        "type": {"type": "string"}, "immutable": {"type": "boolean"},
    }}))
});

/// The CRDs take any text here.
static CONDITION_STATUS: LazyLock<schema::SchemaNode> =
    LazyLock::new(|| compile(json!({"type": "string", "enum": ["True", "False", "Unknown"]})));

pub enum Pattern {
    Contains(Value),
    Lacks(Value),
}

impl Pattern {
    /// Reads the step's pattern for this object.
    pub fn of_object(step: &Node, object: &ObjectRef, schemas: &Schemas) -> Result<Self, Error> {
        let root = if object.is_secret() {
            Some(&*SECRET)
        } else {
            schemas.get(&object.group_kind()).map(|schema| &schema.root)
        };
        Self::read(step, |entry| check_object_member(entry, object, root))
    }

    /// Reads the step's pattern for the reply to this action.
    pub fn of_reply(step: &Node, action: &str) -> Result<Self, Error> {
        let reply = compile(Request::reply_schema(action).unwrap_or(json!({"type": "object"})));
        Self::read(step, |entry| check_member(entry, &reply, ""))
    }

    /// A password is masked before it is compared, so none could match.
    pub fn of_input(step: &Node, action: &str) -> Result<Self, Error> {
        Self::read(step, |entry| {
            match redaction::is_password(&entry.key) && entry.value.scalar().is_string() {
                true => Err(entry.span.error("a password cannot be asserted")),
                false => check_member(entry, api::input(action), ""),
            }
        })
    }

    fn read(step: &Node, check_entry: impl Fn(&Entry) -> Result<(), Error>) -> Result<Self, Error> {
        let read_mapping = |node: &Node| {
            if node.entries().is_empty() {
                return Err(node.error("expected a mapping with a key; this one asserts nothing"));
            }
            error::check_all(node.entries().iter().map(&check_entry))?;
            Ok(node.to_json())
        };

        match (step.get("contains"), step.get("lacks")) {
            (Some(_), Some(both)) => Err(both.error("give `contains` or `lacks`, not both")),
            (None, Some(lacks)) => read_mapping(lacks).map(Pattern::Lacks),
            _ => read_mapping(step.require("contains")?).map(Pattern::Contains),
        }
    }
}

/// Checks a top-level key. `root` is `None` for a kind whose schema is not known.
fn check_object_member(
    entry: &Entry,
    object: &ObjectRef,
    root: Option<&schema::SchemaNode>,
) -> Result<(), Error> {
    match (entry.key.as_str(), root) {
        ("metadata", _) => check_value(&entry.value, &METADATA, "metadata"),
        ("apiVersion", _) => entry.value.text().map(drop),
        ("kind", _) if entry.value.scalar() == object.kind() => Ok(()),
        ("kind", _) => Err(entry.value.error(format!("kind: is always {}", object.kind()))),
        (_, Some(root)) => check_member(entry, root, ""),
        (_, None) => Ok(()),
    }
}

fn check_member(
    entry: &Entry,
    parent: &schema::SchemaNode,
    parent_path: &str,
) -> Result<(), Error> {
    let key = &entry.key;
    let path = if parent_path.is_empty() { key.clone() } else { format!("{parent_path}.{key}") };
    match parent.property(key).or(parent.additional_properties.as_deref()) {
        Some(_) if path.ends_with("conditions.status") => {
            check_value(&entry.value, &CONDITION_STATUS, &path)
        }
        Some(member) => check_value(&entry.value, member, &path),
        None if parent.keeps_unknown => Ok(()),
        None => {
            let hint = if key.contains('.') {
                "; write a path as nested mappings".to_owned()
            } else {
                suggestion(key, parent.properties.keys().map(String::as_str))
            };
            Err(entry.span.error(format!("unknown field `{path}`{hint}")))
        }
    }
}

/// A null asks for a member to be absent, which suits any type.
fn check_value(pattern: &Node, schema: &schema::SchemaNode, path: &str) -> Result<(), Error> {
    if pattern.is_null() || schema.type_name.is_empty() {
        return Ok(());
    }
    check_outline(pattern, schema).map_err(|why| pattern.error(format!("{path}: {why}")))?;

    match (&pattern.content, &schema.items) {
        (Content::Map(entries), _) => {
            error::check_all(entries.iter().map(|entry| check_member(entry, schema, path)))
        }
        (Content::List(items), Some(item_schema)) => {
            error::check_all(items.iter().map(|item| check_item(item, item_schema, path)))
        }
        (Content::Scalar(Value::String(text)), _)
            if schema.format == "byte" && BASE64_STANDARD.decode(text).is_err() =>
        {
            Err(pattern.error(format!("{path}: is not base64")))
        }
        _ => Ok(()),
    }
}

/// Checks the value itself, and not its parts.
fn check_outline(pattern: &Node, schema: &schema::SchemaNode) -> Result<(), String> {
    let mut outline = match &pattern.content {
        // A pattern may give only some items of a list, so the list's bounds do not apply.
        Content::List(_) if schema.type_name == "array" => return Ok(()),
        Content::List(_) => json!([]),
        Content::Map(_) => json!({}),
        Content::Scalar(value) => value.clone(),
    };
    schema.check(&mut outline)
}

fn check_item(item: &Node, schema: &schema::SchemaNode, path: &str) -> Result<(), Error> {
    if item.is_null() {
        return Err(item.error(format!("{path}: no item of a list is null")));
    }
    check_value(item, schema, path)
}
