//! What a scenario expects of each controller.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::objects::Objects;
use super::values::{controller_name, flag, one_of};
use crate::base::error::Error;
use crate::base::source::Span;
use crate::base::yaml::Node;
use crate::checks::Check;
use crate::kube::ObjectRef;
use crate::models::profile;

/// One entry of `expect`. `fields`, `objects` and `step` are `None` where it does not say.
pub struct Expectation {
    /// Where it names the controller.
    pub span: Span,
    pub controller: String,
    /// `None` when no check may fail.
    pub violates: Option<Check>,
    pub fields: Option<BTreeSet<String>>,
    pub objects: Option<BTreeSet<ObjectRef>>,
    pub step: Option<usize>,
    pub occurs: Occurs,
    /// A real binary shows the failure, and the model of that name does not.
    pub is_binary_only: bool,
}

impl Expectation {
    /// A profile is the same one by whatever path it is named.
    pub fn is_for(&self, controller: &str) -> bool {
        if self.controller == controller {
            return true;
        }
        let Some(file) = profile_file(controller) else { return false };
        profile_file(&self.controller) == Some(file)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Occurs {
    OnEverySeed,
    OnSomeSeed,
}

/// The canonical path, if the name is that of a profile's file.
fn profile_file(controller: &str) -> Option<PathBuf> {
    if !profile::is_file(controller) {
        return None;
    }
    std::fs::canonicalize(controller).ok()
}

pub fn read(
    node: &Node,
    objects: &Objects,
    step_count: usize,
    optional_checks: &BTreeSet<Check>,
) -> Result<Expectation, Error> {
    node.with_keys(
        "an `expect` entry",
        &["controller", "violates", "fields", "objects", "step", "seeds", "binary-only"],
    )?;
    let violates = violated_check(node, optional_checks)?;
    let controller = node.require("controller")?;

    Ok(Expectation {
        span: controller.span.clone(),
        controller: controller_name(controller, objects.folder)?,
        violates,
        fields: optional_set(node, "fields", |field| field.text().map(str::to_owned))?,
        objects: optional_set(node, "objects", |name| objects.named(name))?,
        step: node.optional("step", |number| step_number(number, step_count))?,
        occurs: node.optional("seeds", occurs)?.unwrap_or(Occurs::OnEverySeed),
        is_binary_only: flag(node, "binary-only")?,
    })
}

/// The check that the node names.
pub fn check(node: &Node) -> Result<Check, Error> {
    one_of(node, "check", &Check::ALL.map(|check| (check.name(), check)))
}

/// Reads `violates`. An entry without it may have no key that describes a violation.
fn violated_check(node: &Node, optional_checks: &BTreeSet<Check>) -> Result<Option<Check>, Error> {
    let Some(check) = node.optional("violates", check)? else {
        return match node.entries().iter().find(|entry| entry.key != "controller") {
            Some(extra) => Err(extra.span.error(format!("`{}` needs `violates`", extra.key))),
            None => Ok(None),
        };
    };

    if check.is_optional() && !optional_checks.contains(&check) {
        let cause = format!("`{check}` is off; list it under `checks`");
        return Err(node.locate(&["violates"]).error(cause));
    }
    Ok(Some(check))
}

fn optional_set<T: Ord>(
    parent: &Node,
    key: &str,
    read_item: impl Fn(&Node) -> Result<T, Error>,
) -> Result<Option<BTreeSet<T>>, Error> {
    parent.optional(key, |node| node.list()?.iter().map(read_item).collect())
}

fn step_number(node: &Node, step_count: usize) -> Result<usize, Error> {
    let number = node.number()? as usize;
    if !(1..=step_count).contains(&number) {
        return Err(node.error(format!("the steps are numbered from 1 to {step_count}")));
    }
    Ok(number)
}

fn occurs(node: &Node) -> Result<Occurs, Error> {
    match node.scalar().as_str() {
        Some("every") => Ok(Occurs::OnEverySeed),
        Some("some") => Ok(Occurs::OnSomeSeed),
        _ => Err(node.error("`seeds` must be `every` or `some` here")),
    }
}
