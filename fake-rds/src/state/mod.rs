//! What the fake stores.

mod description;
mod id;
pub mod links;
mod resource;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use id::{ResourceId, ResourceType};
pub use resource::{Override, PASSWORD, Resource, overlay};
use serde_json::Value;

/// Members of a description, by their names in a response.
pub type Settings = serde_json::Map<String, Value>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Region {
    resources: BTreeMap<ResourceType, BTreeMap<String, Arc<Resource>>>,
    /// The zone that each subnet got when it was first named.
    pub subnet_zones: BTreeMap<String, String>,
}

impl Region {
    pub const EMPTY: Region = Region { resources: BTreeMap::new(), subnet_zones: BTreeMap::new() };

    /// Look-ups ignore case.
    pub fn get(&self, of: ResourceType, name: &str) -> Option<&Resource> {
        let named = self.resources.get(&of)?;
        named.get(name).or_else(|| named.get(&name.to_ascii_lowercase())).map(Arc::as_ref)
    }

    /// In order of name.
    pub fn all(&self, of: ResourceType) -> impl Iterator<Item = &Resource> {
        self.resources.get(&of).into_iter().flat_map(|named| named.values().map(Arc::as_ref))
    }

    pub fn insert(&mut self, resource: Resource) {
        let named = self.resources.entry(resource.id.resource_type).or_default();
        named.insert(resource.id.name.clone(), Arc::new(resource));
    }

    pub fn remove(&mut self, id: &ResourceId) -> Option<Arc<Resource>> {
        self.resources.get_mut(&id.resource_type)?.remove(&id.name)
    }
}

/// The members of a JSON object.
pub fn settings(object: Value) -> Settings {
    match object {
        Value::Object(members) => members,
        _ => Settings::new(),
    }
}

/// Reads members whose type the model has already fixed.
pub trait Read {
    fn at(&self, member: &str) -> &Value;

    fn text(&self, member: &str) -> &str {
        self.at(member).as_str().unwrap_or_default()
    }

    fn number(&self, member: &str) -> i64 {
        self.at(member).as_i64().unwrap_or_default()
    }

    fn is_on(&self, member: &str) -> bool {
        self.at(member) == true
    }

    fn items(&self, member: &str) -> &[Value] {
        self.at(member).as_array().map_or(&[], Vec::as_slice)
    }
}

impl Read for Settings {
    fn at(&self, member: &str) -> &Value {
        self.get(member).unwrap_or(&Value::Null)
    }
}

impl Read for Value {
    fn at(&self, member: &str) -> &Value {
        &self[member]
    }
}

pub trait Write {
    /// A null removes the member.
    fn set(&mut self, member: &str, value: impl Into<Value>);
}

impl Write for Settings {
    fn set(&mut self, member: &str, value: impl Into<Value>) {
        match value.into() {
            Value::Null => self.remove(member),
            value => self.insert(member.to_owned(), value),
        };
    }
}
