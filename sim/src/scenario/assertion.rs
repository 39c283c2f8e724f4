//! The claims of an `assert` step.

use std::ops::RangeInclusive;

use serde_json::{Value, json};

use super::manifests::Objects;
use super::steps::{RdsCall, action, rds_call};
use crate::error::Error;
use crate::kube::ObjectRef;
use crate::yaml::{Content, Node};

pub enum Assertion {
    Object { object: ObjectRef, pattern: Pattern },
    Absent(ObjectRef),
    Reply { call: RdsCall, pattern: Pattern },
    Calls { action: &'static str, count: RangeInclusive<u64> },
}

pub enum Pattern {
    Contains(Value),
    Lacks(Value),
}

fn pattern(node: &Node) -> Result<Pattern, Error> {
    let mapping = |node: &Node| match node.content {
        Content::Map(_) => Ok(node.to_json()),
        _ => Err(node.expected("a mapping")),
    };
    match (node.get("contains"), node.get("lacks")) {
        (Some(_), Some(both)) => Err(both.error("give `contains` or `lacks`, not both")),
        (None, Some(lacks)) if lacks.entries().is_empty() => {
            Err(lacks.expected("a mapping with a key"))
        }
        (None, Some(lacks)) => mapping(lacks).map(Pattern::Lacks),
        _ => mapping(node.require("contains")?).map(Pattern::Contains),
    }
}

pub fn read(node: &Node, objects: &Objects) -> Result<Assertion, Error> {
    node.with_keys(
        "`assert`",
        &["object", "contains", "lacks", "absent", "rds", "calls", "at-least", "at-most"],
    )?;
    if let Some(name) = node.get("calls") {
        node.with_keys("an `assert` on calls", &["calls", "at-least", "at-most"])?;
        let bound = |key| node.get(key).map(Node::number).transpose();
        let (least, most) = (bound("at-least")?, bound("at-most")?);
        let count = least.unwrap_or(0)..=most.unwrap_or(u64::MAX);
        if least.or(most).is_none() || count.is_empty() {
            return Err(node.error("`calls` needs `at-least`, `at-most`, or both in that order"));
        }
        return Ok(Assertion::Calls { action: action(name)?, count });
    }
    if let Some(call) = node.get("rds") {
        node.with_keys("an `assert` on RDS", &["rds", "contains", "lacks"])?;
        let read = rds_call(call.with_keys("`rds`", &["action", "input", "region"])?)?;
        if read.request.is_write() {
            return Err(call.error("an `assert` can only read; use an `rds` step to write"));
        }
        return Ok(Assertion::Reply { call: read, pattern: pattern(node)? });
    }
    let missing = || node.error("`assert` needs `object`, `rds` or `calls`");
    let object = objects.named(node.get("object").ok_or_else(missing)?)?;
    match node.get("absent") {
        Some(absent) => {
            node.with_keys("an `assert` on absence", &["object", "absent"])?;
            let present = || Assertion::Object {
                object: object.clone(),
                pattern: Pattern::Contains(json!({})),
            };
            Ok(if absent.flag()? { Assertion::Absent(object) } else { present() })
        }
        None => {
            node.with_keys("an `assert` on an object", &["object", "contains", "lacks"])?;
            Ok(Assertion::Object { object, pattern: pattern(node)? })
        }
    }
}
