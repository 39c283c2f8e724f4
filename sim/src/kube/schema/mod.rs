//! A CRD's schema. [`SchemaNode`] holds its structure, which prunes, fills in defaults and validates.
//! [`Schema`] adds its CEL rules.

mod node;
mod problem;

use std::sync::OnceLock;

use kube_cel::{CompiledSchema, ValidationError, Validator};
use serde::Deserialize;
use serde_json::Value;

pub use self::node::SchemaNode;
pub use self::problem::{Problem, ProblemKind};
use crate::base::json;

const RULES_KEY: &str = "x-kubernetes-validations";

pub struct Schema {
    pub root: SchemaNode,
    /// The source, so that rules can be added to it.
    pub source: Value,
    pub has_status_subresource: bool,
    /// A provider has hundreds of kinds, and a run writes a few. So these are compiled when needed.
    rules: OnceLock<CompiledSchema>,
    /// The paths of the outermost parts that have rules.
    paths_with_rules: Vec<Vec<String>>,
}

impl Schema {
    pub fn new(source: Value) -> Result<Self, String> {
        let mut root = SchemaNode::deserialize(&source).map_err(|error| error.to_string())?;
        // The server has its own rules for these.
        for name in ["apiVersion", "kind", "metadata"] {
            root.properties.insert(name.to_owned(), SchemaNode::default().into());
        }

        let mut paths_with_rules = Vec::new();
        find_paths_with_rules(&source, &mut Vec::new(), &mut paths_with_rules);
        let rules = OnceLock::new();
        Ok(Self { root, source, has_status_subresource: true, rules, paths_with_rules })
    }

    /// Evaluates the CEL rules. Those that mention `oldSelf` run only where both sides have a value.
    pub fn broken_rules(&self, new: &Value, old: Option<&Value>) -> Vec<Problem> {
        thread_local!(static VALIDATOR: Validator = Validator::new());

        // Only a part that has a new value can break a rule anew, and most writes bring none.
        if !self.paths_with_rules.iter().any(|path| has_new_value(path, new, old)) {
            return Vec::new();
        }

        let rules = self.rules.get_or_init(|| kube_cel::compile_schema(&self.source));
        let outcome = VALIDATOR.with(|validator| validator.validate_compiled(rules, new, old));
        let Err(errors) = outcome else { return Vec::new() };
        errors.into_vec().iter().map(|error| self.problem_of(error)).collect()
    }

    /// Words a broken rule as the API server does.
    fn problem_of(&self, error: &ValidationError) -> Problem {
        let path: Vec<_> = error.field_path.split('.').map(str::to_owned).collect();
        let node = path.iter().try_fold(&self.root, |node, name| node.property(name));
        let type_name = node.map_or("object", |node| &node.type_name);
        let why = format!("Invalid value: \"{type_name}\": {}", error.message);
        Problem { path, kind: ProblemKind::Invalid(why) }
    }
}

fn find_paths_with_rules(source: &Value, path: &mut Vec<String>, found: &mut Vec<Vec<String>>) {
    // A path cannot lead into a list or a map, so a rule in there counts for the whole of it.
    let is_leaf = source.get("properties").is_none();
    if source.get(RULES_KEY).is_some() || (is_leaf && source.to_string().contains(RULES_KEY)) {
        found.push(path.clone());
        return;
    }

    for (name, property) in json::entries(&source["properties"]) {
        path.push(name.clone());
        find_paths_with_rules(property, path, found);
        path.pop();
    }
}

fn has_new_value(path: &[String], new: &Value, old: Option<&Value>) -> bool {
    let Some(value) = value_at(new, path) else { return false };
    old.and_then(|old| value_at(old, path)) != Some(value)
}

fn value_at<'a>(root: &'a Value, path: &[String]) -> Option<&'a Value> {
    path.iter().try_fold(root, |value, name| value.get(name))
}
