//! The result of a command, on stdout.

use std::fmt::Display;

use serde::Serialize;
use serde_json::Value;

use super::print;
use crate::error::Error;
use crate::outcome::Outcome;
use crate::report::count;

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

#[derive(Default)]
pub struct Results {
    format: Format,
    entries: Vec<Value>,
    failed: usize,
    skipped: usize,
    runs: u64,
}

#[derive(Serialize)]
struct Json {
    version: u32,
    ok: bool,
    results: Vec<Value>,
}

impl Results {
    pub fn new(format: Format) -> Self {
        Self { format, ..Self::default() }
    }

    /// `entry` is the outcome with whatever the command adds to it.
    pub fn add(
        &mut self,
        outcome: &Outcome,
        entry: &(impl Display + Serialize),
    ) -> Result<(), Error> {
        self.failed += usize::from(!outcome.ok);
        self.skipped += usize::from(outcome.skipped.is_some());
        self.runs += outcome.runs;
        self.entries
            .push(serde_json::to_value(entry).map_err(|cause| {
                Error::Environment(format!("cannot write the result: {cause}"))
            })?);
        if self.format == Format::Text { print(entry) } else { Ok(()) }
    }

    /// Returns whether all was as expected.
    pub fn finish(self) -> Result<bool, Error> {
        let Self { format, entries, failed, skipped, runs } = self;
        let expected = entries.len() - skipped - failed;
        let text = match format {
            Format::Text => format!(
                "\n{expected} as expected, {failed} not, {skipped} skipped ({})",
                count(runs, "run")
            ),
            Format::Json => serde_json::to_string_pretty(&Json {
                version: 1,
                ok: failed == 0,
                results: entries,
            })
            .expect("a result is plain data"),
        };
        print(text + "\n").map(|()| failed == 0)
    }
}
