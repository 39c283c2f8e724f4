//! Small operations on JSON values.

use serde_json::{Map, Value};

pub type Fields = Map<String, Value>;

pub trait Json {
    /// The value at a dotted path, or null.
    fn at(&self, path: &str) -> &Value;

    fn text(&self, path: &str) -> &str {
        self.at(path).as_str().unwrap_or_default()
    }

    fn items(&self, path: &str) -> &[Value] {
        self.at(path).as_array().map_or(&[], Vec::as_slice)
    }
}

impl Json for Value {
    fn at(&self, path: &str) -> &Value {
        self.as_object().map_or(&Value::Null, |fields| fields.at(path))
    }
}

impl Json for Fields {
    fn at(&self, path: &str) -> &Value {
        // Paths are short, and a plain scan beats setting up a search.
        let dot = path.bytes().position(|byte| byte == b'.');
        let (first, rest) = dot.map_or((path, ""), |at| (&path[..at], &path[at + 1..]));
        let value = self.get(first).unwrap_or(&Value::Null);
        if rest.is_empty() { value } else { value.at(rest) }
    }
}

/// The members of an object. Anything else has none.
pub fn entries(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

pub fn fields(value: &Value) -> Fields {
    value.as_object().cloned().unwrap_or_default()
}

/// A null removes the member.
pub fn set(fields: &mut Fields, name: &str, value: Value) {
    if value.is_null() {
        fields.remove(name);
    } else {
        fields.insert(name.to_owned(), value);
    }
}

/// Null, `[]` or `{}`.
pub fn is_empty(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::Array(items) => items.is_empty(),
        Value::Object(members) => members.is_empty(),
        _ => false,
    }
}

/// Equality in which 1 is 1.0.
pub fn same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) => a.as_f64() == b.as_f64(),
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len() && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| same(a, b)))
        }
        _ => a == b,
    }
}

/// The JSON merge patch that turns `old` into `new`.
pub fn merge_diff(old: &Value, new: &Value) -> Value {
    let (Value::Object(old), Value::Object(new)) = (old, new) else { return new.clone() };
    let removed =
        old.keys().filter(|key| !new.contains_key(*key)).map(|key| (key.clone(), Value::Null));
    let changed = new.iter().filter_map(|(key, value)| match old.get(key) {
        Some(before) if same(before, value) => None,
        Some(before) => Some((key.clone(), merge_diff(before, value))),
        None => Some((key.clone(), value.clone())),
    });
    removed.chain(changed).collect()
}

/// Replaces every text under a key that ends in "password".
pub fn mask_passwords(value: &mut Value) {
    match value {
        Value::Object(members) => {
            for (key, value) in members {
                if value.is_string() && is_password(key) {
                    *value = fake_rds::MASK.into();
                }
                mask_passwords(value);
            }
        }
        Value::Array(items) => items.iter_mut().for_each(mask_passwords),
        _ => {}
    }
}

pub fn is_password(key: &str) -> bool {
    key.ends_with("Password") || key.ends_with("password")
}

/// A copy with a JSON merge patch applied.
pub fn merged(value: &Value, patch: &Value) -> Value {
    let mut merged = value.clone();
    json_patch::merge(&mut merged, patch);
    merged
}

/// The items of a list, or else the value itself unless it is null.
pub fn one_or_many(value: &Value) -> &[Value] {
    match value {
        Value::Null => &[],
        Value::Array(items) => items,
        one => std::slice::from_ref(one),
    }
}

/// Whether each item of one list is in the other. Anything else counts as an empty list.
pub fn is_within(these: &Value, others: &Value) -> bool {
    let others = others.as_array().map_or(&[][..], Vec::as_slice);
    these.as_array().into_iter().flatten().all(|item| others.contains(item))
}

pub fn one_or_many_mut(value: &mut Value) -> &mut [Value] {
    match value {
        Value::Array(items) => items,
        one => std::slice::from_mut(one),
    }
}
