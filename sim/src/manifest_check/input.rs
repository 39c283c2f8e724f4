//! Sorts the documents that `check` is given into three: objects to judge with the Secrets and
//! Namespaces that they need, what concerns RDS and cannot be judged, and the rest. The rest is
//! never validated, so it cannot stop the command.
//!
//! It takes the managed objects first, since they decide which of the other documents matter.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::concern::{Composites, is_rds_object, may_hold_rds_object};
use super::documents::{self, Document, InvalidDocument, ParsedFiles};
use super::password::ENCRYPTED;
use super::{Unchecked, files, region};
use crate::base::error::{Diagnostics, Error};
use crate::base::json::{self, Fields, Json};
use crate::base::source::Span;
use crate::base::yaml::{Broken, Content, Node};
use crate::kinds::{self, Kinds, foreign, helper};
use crate::kube::{Object, ObjectRef, Schemas, encode_string_data};
use crate::scenario::Objects;

const TEMPLATE: &str = "it looks like a template; render it, as with `helm template`";

#[derive(Default)]
pub struct Input {
    pub objects: Vec<Object>,
    /// The documents of other services' kinds that references can lead to. They are not validated.
    pub foreign: Vec<Object>,
    /// Each managed object as it stands in the files.
    pub nodes: BTreeMap<ObjectRef, Arc<Node>>,
    /// The region of each object's resource, where the object came with a status that shows it.
    pub observed_regions: BTreeMap<ObjectRef, String>,
    pub unchecked: Vec<Unchecked>,
    pub notes: Vec<String>,
}

/// What becomes of a manifest that is not valid.
#[derive(Clone, Copy, PartialEq)]
pub enum Invalid {
    IsError,
    /// For manifests that are past mending, such as those that a change replaces.
    IsUnchecked,
}

pub fn read(paths: &[PathBuf], kinds: &Kinds, invalid_rule: Invalid) -> Result<Input, Error> {
    let listing = files::list(paths)?;
    let mut diagnostics = Diagnostics::default();
    let ParsedFiles { documents, invalid, unreadable } =
        documents::parse(&listing.files, &mut diagnostics);
    let composites = Composites::defined_in(documents.iter().map(|document| &document.value));

    let schemas = kinds.schemas();
    let mut sorter = DocumentSorter::new(composites, kinds, &schemas, invalid_rule);
    sorter.input.unchecked = [listing.unrendered, unreadable].concat();
    diagnostics.note_each(documents.iter().map(|document| sorter.take_if_about_rds(document)));
    sorter.match_secrets(&documents);
    diagnostics.note_each(documents.iter().map(|document| sorter.take_if_needed(document)));
    diagnostics.note_each(invalid.into_iter().map(|document| sorter.leave_out(document)));
    sorter.drop_ambiguous();

    diagnostics.finish()?;
    Ok(sorter.input)
}

struct DocumentSorter<'a> {
    reader: Objects<'a>,
    composites: Composites,
    invalid_rule: Invalid,
    first_copies: BTreeMap<ObjectRef, FirstCopy>,
    /// The objects of which a folder holds copies that differ.
    ambiguous: BTreeSet<ObjectRef>,
    /// For each Secret that is needed, by its name in the input, the names under which objects need it.
    secret_aliases: BTreeMap<ObjectRef, BTreeSet<ObjectRef>>,
    input: Input,
}

struct FirstCopy {
    object: Object,
    span: Span,
}

impl<'a> DocumentSorter<'a> {
    fn new(
        composites: Composites,
        kinds: &'a Kinds,
        schemas: &'a Schemas,
        invalid_rule: Invalid,
    ) -> Self {
        Self {
            reader: Objects::new(kinds, schemas, Path::new("")),
            composites,
            invalid_rule,
            first_copies: BTreeMap::new(),
            ambiguous: BTreeSet::new(),
            secret_aliases: BTreeMap::new(),
            input: Input::default(),
        }
    }

    /// Takes a document that concerns RDS, either to be judged or as unchecked.
    fn take_if_about_rds(&mut self, document: &Document) -> Result<(), Error> {
        let Document { file, node, value } = document;
        if is_rds_object(value) {
            let may_be_invalid = file.is_patched || self.invalid_rule == Invalid::IsUnchecked;
            return match self.take_rds_object(document) {
                Err(error) if may_be_invalid => {
                    let reason = format!("it is not valid as it stands: {}", error.headline());
                    self.input.unchecked.push(Unchecked::new(&node.span, value, reason));
                    Ok(())
                }
                result => result,
            };
        }

        let Some(concern) = self.composites.concern(value) else { return Ok(()) };
        if !is_scenario(value) {
            self.input.unchecked.push(Unchecked::new(&node.span, value, concern.reason(value)));
        } else if !file.was_found {
            return Err(node.error("this is a scenario, which `rds-sim run` takes"));
        }
        Ok(())
    }

    fn take_rds_object(&mut self, document: &Document) -> Result<(), Error> {
        let Document { node, value, .. } = document;
        let name = ObjectRef::of(value);
        // One that does not give its type goes on to the reader, which reports what is missing.
        let has_type = !value.text("apiVersion").is_empty() && !name.kind().is_empty();
        if has_type && kinds::of(&name).is_none() {
            let reason = if helper::is_helper(&name) {
                format!("only a scenario can judge the kind {}", name.group_kind())
            } else {
                format!("the kind {} is not supported", name.group_kind())
            };
            self.input.unchecked.push(Unchecked::new(&node.span, value, reason));
            return Ok(());
        }

        if let Some(region) = region::observed(value) {
            self.input.observed_regions.insert(name, region.to_owned());
        }
        self.take_managed(document)
    }

    fn take_managed(&mut self, document: &Document) -> Result<(), Error> {
        let node = &document.node;
        let admitted = self.reader.admit(node)?;
        super::names::validate(node, &ObjectRef::of(&admitted.object))?;
        if self.is_repeat(&admitted.object, document)? {
            return Ok(());
        }

        if admitted.unsupported.is_empty() {
            self.input.nodes.insert(ObjectRef::of(&admitted.object), Arc::new(node.clone()));
            self.input.objects.push(admitted.object);
        } else {
            let reasons: Vec<_> =
                admitted.unsupported.into_iter().map(|part| part.reason).collect();
            let unchecked = Unchecked::new(&node.span, &admitted.object, reasons.join("; "));
            self.input.unchecked.push(unchecked);
        }
        Ok(())
    }

    /// Remembers the first copy of each object. Nothing says which of two that differ the cluster ends
    /// up with. That is an error, but a folder may well hold several environments.
    fn is_repeat(&mut self, object: &Object, document: &Document) -> Result<bool, Error> {
        let name = ObjectRef::of(object);
        let span = &document.node.span;
        match self.first_copies.get(&name) {
            Some(first) if first.object == *object => Ok(true),
            Some(FirstCopy { span: first, .. }) => {
                let clash = |other| format!("{name} is also at {other}, and the two copies differ");
                if !document.file.was_found || first.source.file == span.source.file {
                    return Err(span.error(clash(first)));
                }

                let unchecked = |own, other| {
                    let reason = clash(other) + "; give each environment's folder by itself";
                    Unchecked::new(own, object, reason)
                };
                if self.ambiguous.insert(name.clone()) {
                    self.input.unchecked.push(unchecked(first, span));
                }
                self.input.unchecked.push(unchecked(span, first));
                Ok(true)
            }
            None => {
                let first = FirstCopy { object: object.clone(), span: span.clone() };
                self.first_copies.insert(name, first);
                Ok(false)
            }
        }
    }

    fn drop_ambiguous(&mut self) {
        self.input.objects.retain(|object| !self.ambiguous.contains(&ObjectRef::of(object)));
    }

    /// Finds the Secret that each object's password is in.
    ///
    /// `helm template` leaves a chart's objects without their namespace, which a reference spells
    /// out. So a Secret with none is the one that is meant, unless there is a closer match.
    fn match_secrets(&mut self, documents: &[Document]) {
        let written_namespaces: BTreeMap<_, _> = documents
            .iter()
            .map(|Document { value, .. }| (ObjectRef::of(value), value.text("metadata.namespace")))
            .filter(|(name, _)| name.is_secret())
            .collect();

        for object in &self.input.objects {
            let Some(kind) = kinds::of(&ObjectRef::of(object)) else { continue };
            let Some(source) = kind.password_source(object) else { continue };

            let wanted = source.secret;
            let without_namespace = ObjectRef::secret("", wanted.name());
            let falls_back = !written_namespaces.contains_key(&wanted)
                && written_namespaces.get(&without_namespace) == Some(&"");
            let in_input = if falls_back { without_namespace } else { wanted.clone() };
            if !in_input.name().is_empty() {
                self.secret_aliases.entry(in_input).or_default().insert(wanted);
            }
        }
    }

    /// Takes a Secret or a Namespace that a managed object needs, or what it may refer to.
    fn take_if_needed(&mut self, document: &Document) -> Result<(), Error> {
        let name = ObjectRef::of(&document.value);
        let mut needed = Vec::new();
        if let Some(aliases) = self.secret_aliases.get(&name) {
            let mut secret = self.reader.admit(&readable_secret(&document.node))?.object.to_json();
            encode_string_data(&mut secret);
            needed.extend(aliases.iter().map(|alias| secret_named(alias, &secret["data"])));
        } else if name.kind() == "Namespace"
            && self.input.nodes.keys().any(|object| object.namespace_object() == name)
        {
            needed.extend(namespace_defaults(&document.value));
        } else if foreign::of(&name).is_some() && !name.name().is_empty() {
            self.input.foreign.push(document.value.clone().into());
        }

        for object in needed.into_iter().map(Object::from) {
            if !self.is_repeat(&object, document)? {
                self.input.objects.push(object);
            }
        }
        Ok(())
    }

    /// Leaves a note of an invalid document. It is an error if the document may matter.
    fn leave_out(&mut self, document: InvalidDocument) -> Result<(), Error> {
        let Broken { text, line, error } = document.broken;
        let may_be_needed = looks_like_a_secret(&text)
            && self.secret_aliases.keys().any(|name| text.contains(name.name()));
        let may_matter = may_hold_rds_object(&text) || may_be_needed;
        let file = document.file;
        let is_template = text.contains("{{");

        if may_matter
            && (is_template && file.was_found || self.invalid_rule == Invalid::IsUnchecked)
        {
            let reason = if is_template { TEMPLATE.to_owned() } else { error.headline() };
            self.input
                .unchecked
                .push(Unchecked { line, ..Unchecked::of_file(file.name(), reason) });
        } else if may_matter && is_template {
            return Err(Error::input(format!("{}; {TEMPLATE}", error.headline())));
        } else if may_matter {
            return Err(error);
        } else if !file.was_found {
            if self.input.objects.is_empty() && self.input.unchecked.is_empty() {
                return Err(error);
            }
            self.input.notes.push(format!(
                "left out the document at {}:{line}, which is not valid YAML and names no RDS kind",
                file.name().display()
            ));
        }
        Ok(())
    }
}

fn is_scenario(document: &Value) -> bool {
    ObjectRef::of(document).kind().is_empty()
        && document["version"] == 1
        && document["steps"].is_array()
}

fn looks_like_a_secret(text: &str) -> bool {
    text.lines().any(|line| line.starts_with("kind") && line.contains("Secret"))
        || text.contains("stringData")
}

fn secret_named(name: &ObjectRef, data: &Value) -> Value {
    let metadata = json!({"name": name.name(), "namespace": name.namespace()});
    json!({"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "data": data})
}

/// A copy that the reader accepts. Its metadata has only the name and the namespace, and each value
/// that SOPS encrypted is a placeholder that still reads as encrypted.
fn readable_secret(secret: &Node) -> Node {
    let mut secret = secret.clone();
    let Content::Map(parts) = &mut secret.content else { return secret };
    for part in parts {
        let Content::Map(entries) = &mut part.value.content else { continue };
        let placeholder = match part.key.as_str() {
            "data" => BASE64_STANDARD.encode(ENCRYPTED),
            "stringData" => ENCRYPTED.to_owned(),
            _ => {
                entries.retain(|entry| entry.key == "name" || entry.key == "namespace");
                continue;
            }
        };
        for entry in entries {
            if entry.value.scalar().as_str().is_some_and(|text| text.starts_with(ENCRYPTED)) {
                entry.value.content = Content::Scalar(placeholder.as_str().into());
            }
        }
    }
    secret
}

/// A Namespace with only the annotations that a controller reads, if it has any.
fn namespace_defaults(namespace: &Value) -> Option<Value> {
    let is_read = |key: &str| {
        crate::kinds::conventions::all().any(|family| family.reads_namespace_annotation(key))
    };
    let annotations: Fields = json::entries(namespace.at("metadata.annotations"))
        .filter(|(key, value)| is_read(key) && value.is_string())
        .map(|(key, value)| (key.clone(), value.clone()))
        .collect();
    if annotations.is_empty() {
        return None;
    }
    let metadata = json!({"name": namespace.at("metadata.name"), "annotations": annotations});
    Some(json!({"apiVersion": "v1", "kind": "Namespace", "metadata": metadata}))
}
