//! YAML as a tree whose nodes know their place. The only module that knows the YAML library.

mod write;

use std::collections::BTreeSet;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use serde_saphyr::{Location, Spanned, UserMessageFormatter};

pub use write::{write, write_block};

use crate::error::{self, Error, suggestion};
use crate::source::{self, Place, Source};

#[derive(Clone, Debug)]
pub struct Node {
    pub place: Place,
    pub content: Content,
}

#[derive(Clone, Debug)]
pub enum Content {
    Scalar(Value),
    List(Vec<Node>),
    Map(Vec<Entry>),
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub key: String,
    pub place: Place,
    pub value: Node,
}

pub fn has_extension(name: &str) -> bool {
    Path::new(name)
        .extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("yaml") || it.eq_ignore_ascii_case("yml"))
}

/// The documents of a file, without the empty ones.
pub fn read(file: &Path) -> Result<Vec<Node>, Error> {
    parse(file, &source::read(file)?)
}

/// The one mapping that a scenario or a profile is.
pub fn only(file: &Path, documents: Vec<Node>, what: &str) -> Result<Node, Error> {
    let mut documents = documents.into_iter();
    match (documents.next(), documents.next()) {
        (None, _) => Err(Place::start_of(file).error("the file is empty")),
        (_, Some(second)) => Err(second.error(format!("a {what} file holds one document"))),
        (Some(root @ Node { content: Content::Map(_), .. }), None) => Ok(root),
        (Some(root), None) => Err(root.expected(&format!("the {what} as a mapping"))),
    }
}

pub fn parse(file: &Path, text: &str) -> Result<Vec<Node>, Error> {
    let options = serde_saphyr::options! {
        // A snippet of the source could show a password.
        with_snippet: false,
        // One anchor may well serve a thousand objects. The limit on nodes still stops a bomb.
        budget: serde_saphyr::budget! { enforce_alias_anchor_ratio: false },
    };
    let documents: Vec<Spanned<Raw>> = serde_saphyr::from_str_multiple_with_options(text, options)
        .map_err(|error| {
            let start = Place::start_of(file);
            let at =
                error.location().map_or(start.clone(), |location| place(&start.source, location));
            at.error(format!(
                "not valid YAML: {}",
                error.render_with_formatter(&UserMessageFormatter)
            ))
        })?;
    let mut source =
        Source { file: file.to_owned(), text: text.to_owned(), secret_lines: BTreeSet::new() };
    documents.iter().for_each(|raw| find_secrets(raw, false, &mut source.secret_lines));
    let source = Arc::new(source);
    Ok(documents.into_iter().map(|raw| node(&source, raw)).filter(|node| !node.is_null()).collect())
}

fn place(source: &Arc<Source>, location: Location) -> Place {
    Place {
        source: source.clone(),
        line: location.line(),
        column: location.column(),
        length: location.span().len(),
    }
}

/// Errs on the safe side, since the key above a secret may be the very one that is misspelt.
fn find_secrets(raw: &Spanned<Raw>, is_secret: bool, lines: &mut BTreeSet<u64>) {
    match &raw.value {
        Raw::Scalar(_) => lines.extend(is_secret.then(|| raw.defined.line())),
        Raw::List(items) => items.iter().for_each(|item| find_secrets(item, is_secret, lines)),
        Raw::Map(entries) => {
            let names_a_secret = |(_, value): &(_, Spanned<Raw>)| matches!(&value.value, Raw::Scalar(Value::String(it)) if it.eq_ignore_ascii_case("secret") || it.contains("PASSWORD"));
            let is_secret = is_secret || entries.iter().any(names_a_secret);
            for (key, value) in entries {
                let key = key.value.to_lowercase();
                let is_suspect = key == "data"
                    || key.starts_with("string")
                    || (key.contains("pas") && matches!(value.value, Raw::Scalar(_)));
                find_secrets(value, is_secret || is_suspect, lines);
            }
        }
    }
}

fn node(file: &Arc<Source>, raw: Spanned<Raw>) -> Node {
    let entry = |(key, value): (Spanned<String>, _)| Entry {
        key: key.value,
        place: place(file, key.defined),
        value: node(file, value),
    };
    let content = match raw.value {
        Raw::Scalar(value) => Content::Scalar(value),
        Raw::List(items) => Content::List(items.into_iter().map(|item| node(file, item)).collect()),
        Raw::Map(entries) => Content::Map(entries.into_iter().map(entry).collect()),
    };
    Node { place: place(file, raw.defined), content }
}

impl Node {
    pub fn error(&self, cause: impl fmt::Display) -> Error {
        self.place.error(cause)
    }

    /// Every part gets the same place.
    pub fn from_json(place: &Place, value: &Value) -> Self {
        let entry = |(key, value): (&String, _)| Entry {
            key: key.clone(),
            place: place.clone(),
            value: Self::from_json(place, value),
        };
        let content = match value {
            Value::Array(items) => {
                Content::List(items.iter().map(|it| Self::from_json(place, it)).collect())
            }
            Value::Object(members) => Content::Map(members.iter().map(entry).collect()),
            scalar => Content::Scalar(scalar.clone()),
        };
        Self { place: place.clone(), content }
    }

    pub fn is_null(&self) -> bool {
        matches!(self.content, Content::Scalar(Value::Null))
    }

    pub fn to_json(&self) -> Value {
        match &self.content {
            Content::Scalar(value) => value.clone(),
            Content::List(items) => items.iter().map(Node::to_json).collect(),
            Content::Map(entries) => entries.iter().map(|e| (&e.key, e.value.to_json())).collect(),
        }
    }

    pub fn entries(&self) -> &[Entry] {
        match &self.content {
            Content::Map(entries) => entries,
            _ => &[],
        }
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entries().iter().find(|entry| entry.key == key).map(|entry| &entry.value)
    }

    pub fn require(&self, key: &str) -> Result<&Node, Error> {
        self.get(key).ok_or_else(|| self.error(format!("`{key}` is missing")))
    }

    /// The place of the deepest key or item along the path.
    pub fn locate(&self, path: &[impl AsRef<str>]) -> &Place {
        let (mut node, mut place) = (self, &self.place);
        for part in path.iter().map(AsRef::as_ref) {
            let next = match &node.content {
                Content::List(items) => {
                    part.parse().ok().and_then(|at: usize| items.get(at)).map(|it| (it, &it.place))
                }
                _ => node.entries().iter().find(|e| e.key == part).map(|e| (&e.value, &e.place)),
            };
            let Some(next) = next else { break };
            (node, place) = next;
        }
        place
    }

    /// Checks that this is a mapping with no keys but these.
    pub fn with_keys(&self, what: &str, keys: &[&str]) -> Result<&Self, Error> {
        if !matches!(self.content, Content::Map(_)) {
            return Err(self.expected(&format!("{what} as a mapping")));
        }
        let unknown = self.entries().iter().filter(|entry| !keys.contains(&entry.key.as_str()));
        error::all(unknown.map(|Entry { key, place, .. }| {
            let hint = suggestion(key, keys.iter().copied());
            Err::<(), _>(place.error(format!("unknown key `{key}` in {what}{hint}")))
        }))
        .map(|_| self)
    }

    /// Refuses any `version` but 1.
    pub fn check_version(&self) -> Result<(), Error> {
        let version = self.require("version")?;
        match version.number()? {
            1 => Ok(()),
            _ => Err(version.error("unknown version; this rds-sim reads `version: 1`")),
        }
    }

    pub fn expected(&self, what: &str) -> Error {
        let found = match &self.content {
            Content::Scalar(value) => noun(value),
            Content::List(_) => "a list",
            Content::Map(_) => "a mapping",
        };
        self.error(format!("expected {what}, found {found}"))
    }

    pub fn scalar(&self) -> &Value {
        match &self.content {
            Content::Scalar(value) => value,
            _ => &Value::Null,
        }
    }

    pub fn text(&self) -> Result<&str, Error> {
        self.scalar().as_str().ok_or_else(|| self.expected("a string"))
    }

    pub fn number(&self) -> Result<u64, Error> {
        self.scalar().as_u64().ok_or_else(|| self.expected("a whole number, 0 or more"))
    }

    pub fn flag(&self) -> Result<bool, Error> {
        self.scalar().as_bool().ok_or_else(|| self.expected("true or false"))
    }

    pub fn list(&self) -> Result<&[Node], Error> {
        match &self.content {
            Content::List(items) => Ok(items),
            _ => Err(self.expected("a list")),
        }
    }

    pub fn one_or_many(&self) -> &[Node] {
        self.list().unwrap_or(std::slice::from_ref(self))
    }
}

/// A value's type, in YAML's words.
pub fn noun(value: &Value) -> &'static str {
    match value {
        Value::Null => "nothing",
        Value::Bool(_) => "a boolean",
        Value::Number(_) => "a number",
        Value::String(_) => "a string",
        Value::Array(_) => "a list",
        Value::Object(_) => "a mapping",
    }
}

enum Raw {
    Scalar(Value),
    List(Vec<Spanned<Raw>>),
    Map(Vec<(Spanned<String>, Spanned<Raw>)>),
}

impl<'de> Deserialize<'de> for Raw {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(RawVisitor)
    }
}

struct RawVisitor;

macro_rules! scalars {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E: de::Error>(self, value: $type) -> Result<Raw, E> {
            Ok(Raw::Scalar(value.into()))
        }
    )*};
}

impl<'de> Visitor<'de> for RawVisitor {
    type Value = Raw;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value that JSON can hold")
    }

    scalars!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_unit<E: de::Error>(self) -> Result<Raw, E> {
        Ok(Raw::Scalar(Value::Null))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Raw, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose())
            .collect::<Result<_, _>>()
            .map(Raw::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Raw, A::Error> {
        std::iter::from_fn(|| entries.next_entry().transpose())
            .collect::<Result<_, _>>()
            .map(Raw::Map)
    }
}

/// Reads one of the crate's own data files.
pub fn built_in<T: de::DeserializeOwned>(text: &str) -> T {
    serde_saphyr::from_str(text).expect("a built-in file is valid")
}
