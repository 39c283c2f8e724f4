//! Why a scenario could not be run.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

/// A run that gave no verdict.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file or an option is wrong. The text says where and why.
    #[error("{0}")]
    Input(String),
    /// The surroundings failed: a socket, a file to write, another program.
    #[error("{0}")]
    Environment(String),
}

/// A position in one of the user's files.
#[derive(Clone, Debug)]
pub struct Place {
    pub file: Arc<Path>,
    pub line: u64,
    pub column: u64,
}

impl Place {
    pub fn error(&self, cause: impl fmt::Display) -> Error {
        Error::Input(format!("{}:{}:{}: {cause}", self.file.display(), self.line, self.column))
    }
}

/// The end of a message about an unknown name: the nearest known one, or else a short list.
pub fn suggestion<'a>(unknown: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.into_iter().collect();
    let likeness = |name: &str| {
        strsim::normalized_damerau_levenshtein(&unknown.to_lowercase(), &name.to_lowercase())
    };
    let nearest = known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    match nearest {
        Some(name) if likeness(name) >= 0.5 => format!("; did you mean `{name}`?"),
        Some(_) if known.len() <= 16 => format!("; expected one of: {}", known.join(", ")),
        _ => String::new(),
    }
}
