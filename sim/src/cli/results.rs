//! The result of a command: on stdout, and in the reports that were asked for.

use std::fmt::Display;
use std::io;

use anstyle::AnsiColor;
use indicatif::ProgressBar;
use serde::Serialize;
use serde_json::Value;

use super::outputs::Output;
use super::terminal::{self, print};
use crate::error::Error;
use crate::outcome::Outcome;
use crate::report::{JUnit, Page, count};

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

pub struct Results {
    format: Format,
    junit: Option<(Output, JUnit)>,
    page: Option<(Output, Page)>,
    pub progress: ProgressBar,
    entries: Vec<Value>,
    expected: usize,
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
    pub fn new(format: Format, junit: Option<Output>, html: Option<Output>) -> Self {
        Self {
            format,
            junit: junit.map(|file| (file, JUnit::default())),
            page: html.map(|file| (file, Page::default())),
            progress: terminal::progress_bar(),
            entries: Vec::new(),
            expected: 0,
            failed: 0,
            skipped: 0,
            runs: 0,
        }
    }

    pub fn page(&mut self) -> Option<&mut Page> {
        self.page.as_mut().map(|(_, page)| page)
    }

    /// `entry` is the outcome with whatever the command adds to it.
    pub fn add(
        &mut self,
        outcome: &Outcome,
        entry: &(impl Display + Serialize),
    ) -> Result<(), Error> {
        let (tally, colour) = match (&outcome.skipped, outcome.ok) {
            (Some(_), _) => (&mut self.skipped, AnsiColor::Yellow),
            (None, true) => (&mut self.expected, AnsiColor::Green),
            (None, false) => (&mut self.failed, AnsiColor::Red),
        };
        *tally += 1;
        self.runs += outcome.runs;
        let text = entry.to_string();
        self.junit.iter_mut().for_each(|(_, junit)| junit.add(outcome, &text));
        self.page().into_iter().for_each(|page| page.add(outcome));
        if self.format == Format::Text {
            return self
                .progress
                .suspend(|| print(terminal::with_first_word_in(colour, &text, &io::stdout())));
        }
        let entry = serde_json::to_value(entry);
        self.entries
            .push(entry.map_err(|cause| {
                Error::Environment(format!("cannot write the result: {cause}"))
            })?);
        Ok(())
    }

    /// Returns whether all was as expected.
    pub fn finish(self) -> Result<bool, Error> {
        let Self { format, entries, expected, failed, skipped, runs, .. } = self;
        self.progress.finish_and_clear();
        self.junit.map(|(file, junit)| file.finish(&junit.finish())).transpose()?;
        self.page.map(|(file, page)| file.finish(&page.finish())).transpose()?;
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
