//! Outcomes for people: the text report, and its JUnit and HTML forms.

mod html;
mod junit;

use std::fmt::{self, Display, Formatter};
use std::time::Duration;

pub use html::Page;
pub use junit::JUnit;
use serde_json::Value;

use crate::checks::{Violation, roughly};
use crate::json;
use crate::outcome::{Counted, Outcome};
use crate::reconciler::Mode;

const WIDEST_VALUE: usize = 100;
/// Enough to show a pattern. The JSON result has them all.
const MOST_VIOLATIONS: usize = 12;

pub fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// For a POSIX shell.
fn quoted(word: &str) -> String {
    let is_plain =
        !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "@./_-".contains(c));
    if is_plain { word.to_owned() } else { shlex::try_quote(word).unwrap_or_default().into_owned() }
}

/// A command line with more options. What follows `--` is a binary's, so they go before that.
pub fn command(arguments: &[String], more: &[&str]) -> String {
    let mut words: Vec<_> = arguments.iter().map(|word| quoted(word)).collect();
    let end = words.iter().position(|word| word == "--").unwrap_or(words.len());
    words.splice(end..end, more.iter().map(|word| quoted(word)));
    format!("rds-sim {}", words.join(" "))
}

pub fn shown(value: &Value) -> String {
    let mut value = value.clone();
    json::mask_passwords(&mut value);
    let text = if value.is_null() { "(unset)".to_owned() } else { value.to_string() };
    match text.char_indices().nth(WIDEST_VALUE) {
        Some((cut, _)) => format!("{}...", &text[..cut]),
        None => text,
    }
}

impl Display for Outcome {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let label = match (&self.skipped, self.ok) {
            (Some(_), _) => return writeln!(f, "skip  {}: {}", self.title(), self.verdict()),
            (None, true) => "ok",
            (None, false) => "FAIL",
        };
        writeln!(f, "{label:6}{}: {}", self.title(), self.verdict())?;
        for note in &self.notes {
            writeln!(f, "      note: {note}")?;
        }
        for surprise in &self.surprises {
            writeln!(f, "      {}{}", surprise.first.message, self.share(surprise))?;
        }
        self.write_violations(f)?;
        for excused in &self.excused {
            let Counted { first, .. } = excused;
            writeln!(
                f,
                "      excused at step {}: {}{}: {}",
                first.step,
                first.object,
                self.share(excused),
                first.reason
            )?;
        }
        let seeds = self.surprises.iter().map(|it| it.first_seed).min();
        if let Some(seed) = seeds.or(self.violations.iter().map(|it| it.first_seed).min()) {
            writeln!(f, "      replay: {}", command(&self.replay, &["--seed", &seed.to_string()]))?;
        }
        Ok(())
    }
}

impl Outcome {
    pub(crate) fn title(&self) -> String {
        let source = match self.mode {
            Mode::Model => "model",
            Mode::Binary => "real binary",
        };
        format!("{} on {} ({source})", self.scenario, self.controller)
    }

    fn verdict(&self) -> String {
        let runs = count(self.runs, "run");
        match (&self.skipped, self.ok, self.violating_runs) {
            (Some(reason), ..) => reason.clone(),
            (None, true, 0) => {
                let each = Duration::from_secs(self.virtual_seconds / self.runs.max(1));
                format!("no violation in {runs} of about {} each", roughly(each))
            }
            (None, true, failed) => format!("fails as expected in {failed} of {runs}"),
            (None, false, failed) => format!("violations in {failed} of {runs}"),
        }
    }

    fn share<T>(&self, counted: &Counted<T>) -> String {
        if counted.runs == self.runs {
            return String::new();
        }
        format!(" (in {}, first on seed {})", count(counted.runs, "run"), counted.first_seed)
    }

    /// Objects that fail in the same way share one entry.
    fn write_violations(&self, f: &mut Formatter<'_>) -> fmt::Result {
        fn likeness(it: &Counted<Violation>) -> impl PartialEq {
            (
                it.first.check,
                it.first.step,
                &it.first.message,
                &it.first.fields,
                &it.first.differences,
                it.runs,
            )
        }
        let groups: Vec<_> = self.violations.chunk_by(|a, b| likeness(a) == likeness(b)).collect();
        for group in groups.iter().take(MOST_VIOLATIONS) {
            let Violation { check, step, .. } = &group[0].first;
            let objects: Vec<_> = group
                .iter()
                .filter_map(|it| it.first.object.as_ref())
                .map(|it| it.to_string())
                .collect();
            let separator = if objects.is_empty() { "" } else { ": " };
            writeln!(
                f,
                "      {check} at step {step}{separator}{}{}",
                objects.join(", "),
                self.share(&group[0])
            )?;
            write_details(f, &group[0].first)?;
        }
        if groups.len() > MOST_VIOLATIONS {
            writeln!(
                f,
                "      and {} more; --format json lists them all",
                groups.len() - MOST_VIOLATIONS
            )?;
        }
        Ok(())
    }
}

/// The message, and a line for each field.
pub fn write_details(f: &mut Formatter<'_>, violation: &Violation) -> fmt::Result {
    let Violation { message, fields, differences, .. } = violation;
    writeln!(f, "        {message}")?;
    let width = fields.iter().map(String::len).max().unwrap_or_default();
    for field in fields {
        match differences.iter().find(|found| found.field == *field) {
            Some(it) => writeln!(
                f,
                "        {field:width$}  wanted {}, actual {}",
                shown(&it.wanted),
                shown(&it.actual)
            )?,
            None => writeln!(f, "        {field}")?,
        }
    }
    Ok(())
}
