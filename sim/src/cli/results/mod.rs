//! The result of a command: on stdout, in the reports that were asked for, and as its exit code.
//!
//! Text is printed as each outcome comes. The JSON result and the report files are written at the
//! end, even after an error, and then include that error.

mod format;
mod plan;

use std::collections::BTreeSet;
use std::fmt::Display;

use anstyle::AnsiColor;
use indicatif::ProgressBar;
use serde::Serialize;
use serde_json::Value;

pub use self::format::Format;
use super::Exit;
use super::terminal::{self, print};
use crate::base::error::Error;
use crate::base::interrupt;
use crate::base::json::Fields;
use crate::base::output::Output;
use crate::base::text::{count, one_line};
use crate::manifest_check::Unchecked;
use crate::report::{Annotation, JUnit, Level, Page, Unjudged, markdown, sarif};
use crate::run::baseline::{Baseline, BaselineUpdate, KnownFailure, Origin, Record};
use crate::run::outcome::{Outcome, OutcomeStatus, Warning};

/// Where the results go.
pub struct Destinations<'a> {
    pub format: Format,
    pub junit: Option<Output>,
    pub html: Option<Output>,
    pub baseline: Option<&'a Baseline>,
    pub new_baseline: Option<Output>,
}

pub struct Results<'a> {
    to: Destinations<'a>,
    pub progress: ProgressBar,
    junit: JUnit,
    page: Page,
    json_entries: Vec<Value>,
    /// Those that wait for the end.
    annotations: Vec<Annotation>,
    /// What `plan` has in place of the entries, and of the totals.
    plan_json: Option<Fields>,
    plan_summary: Option<String>,
    has_verdict: bool,
    records: Vec<Record>,
    /// Only `check` and `plan` have this list.
    unchecked: Option<Vec<Unchecked>>,
    allows_unchecked: bool,
    /// What went wrong with the command as a whole.
    command_errors: Vec<String>,
    /// What is on stderr already. One missing tool gives every scenario the same error.
    printed_errors: Vec<String>,
    totals: Totals,
    exercised: BTreeSet<String>,
    exit: Exit,
}

impl<'a> Results<'a> {
    pub fn new(to: Destinations<'a>) -> Self {
        Self {
            to,
            progress: terminal::progress_bar(),
            junit: JUnit::default(),
            page: Page::default(),
            json_entries: Vec::new(),
            annotations: Vec::new(),
            plan_json: None,
            plan_summary: None,
            has_verdict: false,
            records: Vec::new(),
            unchecked: None,
            allows_unchecked: false,
            command_errors: Vec::new(),
            printed_errors: Vec::new(),
            totals: Totals::default(),
            exercised: BTreeSet::new(),
            exit: Exit::AsExpected,
        }
    }

    /// If one was asked for.
    pub fn page(&mut self) -> Option<&mut Page> {
        if self.to.html.is_some() { Some(&mut self.page) } else { None }
    }

    pub fn wants_bug_reports(&self) -> bool {
        self.to.format == Format::Markdown
    }

    /// A run that cannot be played again is an error of the command.
    pub fn add_bug_report(&mut self, report: Result<Option<String>, Error>) -> Result<(), Error> {
        match report {
            Ok(text) => self.progress.suspend(|| print(text.unwrap_or_default()))?,
            Err(error) => self.fail(&error),
        }
        Ok(())
    }

    pub fn has_failures(&self) -> bool {
        self.totals.unexpected > 0
    }

    /// `entry` is the outcome with whatever the command adds to it.
    pub fn add(
        &mut self,
        outcome: &Outcome,
        entry: &(impl Display + Serialize),
    ) -> Result<(), Error> {
        self.totals.add(outcome);
        self.has_verdict |= outcome.runs > 0;
        self.exercised.extend(outcome.exercised.iter().cloned());
        if !outcome.ok {
            self.exit = self.exit.max(Exit::Unexpected);
        }
        self.records.extend(outcome.record.clone());

        let text = entry.to_string();
        if self.to.junit.is_some() {
            self.junit.add(outcome, &text);
        }
        if let Some(page) = self.page() {
            page.add(outcome);
        }

        match self.to.format {
            Format::Text => {
                let colour = colour_of(outcome.status());
                self.progress.suspend(|| terminal::print_verdict(colour, &text))?;
            }
            Format::Json => {
                let entry = serde_json::to_value(entry)
                    .map_err(|cause| Error::cannot("write the result", cause))?;
                self.json_entries.push(entry);
            }
            Format::Markdown => {
                self.progress.suspend(|| print(markdown::of_outcome(outcome, &text)))?
            }
            Format::Github | Format::Sarif => {
                Annotation::of_outcome(outcome)
                    .into_iter()
                    .try_for_each(|one| self.annotate(one))?;
            }
        }
        self.warn(&outcome.warnings)
    }

    fn annotate(&mut self, annotation: Annotation) -> Result<(), Error> {
        self.progress.suspend(|| self.to.format.print_annotation(&annotation))?;
        self.annotations.push(annotation);
        Ok(())
    }

    fn warn(&mut self, warnings: &[Warning]) -> Result<(), Error> {
        for warning in warnings {
            if self.to.format == Format::Text {
                let line = format!("warning: {}\n", one_line(&warning.to_string()));
                self.progress.suspend(|| terminal::print_verdict(AnsiColor::Yellow, &line))?;
            }
            self.annotate(Annotation::of_warning(warning))?;
        }
        Ok(())
    }

    /// Reports a scenario that got no verdict. The command goes on, unless it was interrupted.
    pub fn add_error(
        &mut self,
        blank: Outcome,
        origins: Vec<Origin>,
        error: Error,
    ) -> Result<(), Error> {
        let record = Record::partial(origins);
        if interrupt::is_requested() {
            self.records.push(record);
            return interrupt::check();
        }

        self.note_error(&error);
        Annotation::of_error(&error).into_iter().try_for_each(|one| self.annotate(one))?;
        let outcome = Outcome { ok: false, error: Some(error), record: Some(record), ..blank };
        self.add(&outcome, &outcome)
    }

    /// Reports what went wrong with the command as a whole.
    pub fn fail(&mut self, error: &Error) {
        self.note_error(error);
        for annotation in Annotation::of_error(error) {
            // The error is on stderr too, and stdout is written again at the end.
            self.annotate(annotation).ok();
        }

        let reason = error.to_string();
        self.add_unjudged(&Unjudged {
            title: "the command",
            file: "",
            reason: &reason,
            is_allowed: false,
        });
        self.command_errors.push(reason);
    }

    /// Raises the exit code, and prints the error unless it has been printed before.
    fn note_error(&mut self, error: &Error) {
        self.exit = self.exit.max(Exit::from(error));

        let text = error.to_string();
        if !self.printed_errors.contains(&text) {
            self.printed_errors.push(text);
            self.progress.suspend(|| terminal::print_error(error));
        }
    }

    fn add_unjudged(&mut self, unjudged: &Unjudged) {
        self.junit.add_unjudged(unjudged);
        self.page.add_unjudged(unjudged);
    }

    pub fn set_unchecked(&mut self, unchecked: Vec<Unchecked>, is_allowed: bool) {
        self.records.extend(unchecked.iter().map(Unchecked::record));
        self.unchecked = Some(unchecked);
        self.allows_unchecked = is_allowed;
    }

    /// Writes every report, whatever went wrong before.
    pub fn finish(mut self) -> Result<Exit, Error> {
        self.progress.finish_and_clear();
        self.report_unchecked()?;
        if !self.has_verdict && self.exit < Exit::BadInput {
            self.fail(&Error::input("nothing was run, so there is no verdict"));
        }

        let baseline_update = self.write_baseline();
        self.write_report_files();

        let gone = self.to.baseline.map(|baseline| baseline.gone(&self.records));
        match self.to.format {
            Format::Text => print(self.summary(&gone.unwrap_or_default(), baseline_update))?,
            Format::Markdown if self.plan_summary.is_some() => {}
            Format::Markdown | Format::Github => print(self.totals_line())?,
            Format::Sarif => print(sarif::log(&self.annotations, self.exit < Exit::BadInput))?,
            Format::Json => print(self.json(gone))?,
        }
        Ok(self.exit)
    }

    fn report_unchecked(&mut self) -> Result<(), Error> {
        let unchecked = self.unchecked.clone().unwrap_or_default();
        let is_allowed = self.allows_unchecked;
        let colour = if is_allowed { AnsiColor::Yellow } else { AnsiColor::Red };
        for document in &unchecked {
            let Unchecked { file, reason, .. } = document;
            self.add_unjudged(&Unjudged { title: &document.title(), file, reason, is_allowed });
            if self.to.format == Format::Text {
                terminal::print_verdict(colour, &document.to_string())?;
            }
            self.annotate(Annotation {
                level: if is_allowed { Level::Warning } else { Level::Error },
                rule: "unchecked".to_owned(),
                title: format!("unchecked: {}", document.what()),
                message: reason.clone(),
                place: Some(document.place()),
            })?;
        }

        if let Some(first) = unchecked.first()
            && !is_allowed
        {
            self.note_error(&Error::input(format!(
                "{}:{}: {}\nThat leaves {} with no verdict. --allow-unchecked accepts that.",
                first.file,
                first.line,
                first.reason,
                count(unchecked.len() as u64, "document"),
            )));
        }
        Ok(())
    }

    /// `None` if none was asked for, or it could not be written.
    fn write_baseline(&mut self) -> Option<BaselineUpdate> {
        let output = self.to.new_baseline.take()?;
        if self.exit != Exit::AsExpected {
            let refusal = "the baseline was not written, since not everything got a verdict";
            self.fail(&Error::input(refusal));
            return None;
        }

        match Baseline::write(output, &self.records) {
            Ok(update) => Some(update),
            Err(error) => {
                self.fail(&error);
                None
            }
        }
    }

    /// The JUnit report comes last, so that it can tell of a failure to write the page.
    fn write_report_files(&mut self) {
        if let Some(output) = self.to.html.take() {
            let html = std::mem::take(&mut self.page).finish();
            self.write_file(output, &html);
        }
        if let Some(output) = self.to.junit.take() {
            let xml = std::mem::take(&mut self.junit).finish();
            self.write_file(output, &xml);
        }
    }

    fn write_file(&mut self, output: Output, text: &str) {
        if let Err(error) = output.write(text) {
            self.fail(&error);
        }
    }

    fn json(&self, gone: Option<Vec<&KnownFailure>>) -> String {
        let result = JsonResult {
            version: 1,
            ok: self.exit == Exit::AsExpected,
            results: self.plan_json.is_none().then_some(&self.json_entries),
            plan: self.plan_json.as_ref(),
            unchecked: self.unchecked.as_deref(),
            gone,
            errors: &self.command_errors,
        };
        serde_json::to_string_pretty(&result).expect("a result is plain data") + "\n"
    }

    /// It holds no text of the user's.
    fn totals_line(&self) -> String {
        if let Some(summary) = &self.plan_summary {
            return format!("{}\n", summary.lines().next().unwrap_or_default());
        }
        let Totals { as_expected, unexpected, skipped, errors, runs } = self.totals;
        let mut text = format!("{as_expected} as expected, {unexpected} not, {skipped} skipped");
        if errors > 0 {
            text += &format!(", {errors} with an error");
        }
        let unchecked = self.unchecked.as_ref().map_or(0, Vec::len);
        if unchecked > 0 {
            text += &format!(", {unchecked} unchecked");
        }
        text + &format!(" ({})\n", count(runs, "run"))
    }

    /// The end of the text report.
    fn summary(&self, gone: &[&KnownFailure], baseline_update: Option<BaselineUpdate>) -> String {
        let mut text = String::new();
        for KnownFailure { scenario, file, signature, .. } in gone {
            let origin = file.as_ref().unwrap_or(scenario);
            text += &format!("gone  {}\n", one_line(&format!("{origin}: {signature}")));
        }

        text += "\n";
        if !self.exercised.is_empty() {
            let fields = count(self.exercised.len() as u64, "field");
            text += &format!("{fields} exercised; --format json lists them\n");
        }
        text += &self.plan_summary.clone().unwrap_or_else(|| self.totals_line());

        if !gone.is_empty() {
            text += "--write-baseline drops the failures that have gone.\n";
        }
        if let Some(BaselineUpdate { seen, kept }) = baseline_update {
            text += &format!("The baseline records {}", count(seen as u64, "failure"));
            if kept > 0 {
                text += &format!(", and keeps {kept} that these runs did not cover");
            }
            text += ".\n";
        }
        text
    }
}

fn colour_of(status: OutcomeStatus) -> AnsiColor {
    match status {
        OutcomeStatus::AsExpected => AnsiColor::Green,
        OutcomeStatus::Skipped => AnsiColor::Yellow,
        OutcomeStatus::Unexpected | OutcomeStatus::Error => AnsiColor::Red,
    }
}

/// How many outcomes had each status, and how many runs they had in all.
#[derive(Default)]
struct Totals {
    as_expected: u64,
    unexpected: u64,
    skipped: u64,
    errors: u64,
    runs: u64,
}

impl Totals {
    fn add(&mut self, outcome: &Outcome) {
        match outcome.status() {
            OutcomeStatus::AsExpected => self.as_expected += 1,
            OutcomeStatus::Unexpected => self.unexpected += 1,
            OutcomeStatus::Skipped => self.skipped += 1,
            OutcomeStatus::Error => self.errors += 1,
        }
        self.runs += outcome.runs;
    }
}

/// What `--format json` prints.
#[derive(Serialize)]
struct JsonResult<'a> {
    version: u32,
    ok: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    results: Option<&'a [Value]>,
    #[serde(flatten)]
    plan: Option<&'a Fields>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unchecked: Option<&'a [Unchecked]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    gone: Option<Vec<&'a KnownFailure>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    errors: &'a [String],
}
