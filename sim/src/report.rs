//! The text report.

use std::fmt::{self, Display, Formatter};
use std::time::Duration;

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

fn shown(value: &Value) -> String {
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
        let source = match self.mode {
            Mode::Model => "model",
            Mode::Binary => "real binary",
        };
        let title = format!("{} on {} ({source})", self.scenario, self.controller);
        if let Some(reason) = &self.skipped {
            return writeln!(f, "skip  {title}: {reason}");
        }
        let runs = count(self.runs, "run");
        match (self.ok, self.violating_runs) {
            (true, 0) => {
                let each = Duration::from_secs(self.virtual_seconds / self.runs.max(1));
                writeln!(
                    f,
                    "ok    {title}: no violation in {runs} of about {} each",
                    roughly(each)
                )?;
            }
            (true, failed) => {
                writeln!(f, "ok    {title}: fails as expected in {failed} of {runs}")?
            }
            (false, failed) => writeln!(f, "FAIL  {title}: violations in {failed} of {runs}")?,
        }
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
            let options: Vec<_> = self.replay_options.iter().map(|word| quoted(word)).collect();
            // What follows `--` is the binary's, so the seed goes before it.
            let (ours, theirs) = options
                .split_at(options.iter().position(|word| word == "--").unwrap_or(options.len()));
            let words = [
                &[quoted(&self.file.to_string_lossy())],
                ours,
                &[format!("--seed {seed}")],
                theirs,
            ]
            .concat();
            writeln!(f, "      replay: rds-sim run {}", words.join(" "))?;
        }
        Ok(())
    }
}

impl Outcome {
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
            let Violation { check, step, message, fields, differences, .. } = &group[0].first;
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
