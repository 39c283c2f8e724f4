//! Markdown in which users' text stays text. All of that goes into code, where GitHub makes no link,
//! mention or emphasis of it.

use super::text::verdict;
use super::{Annotation, Level};
use crate::base::text::one_line;
use crate::run::outcome::{Outcome, OutcomeStatus};

/// It is safe in a heading, a list and a table.
pub fn code(text: &str) -> String {
    let text = one_line(text);
    // A table splits at a pipe even within backticks, and renderers differ on how to escape it.
    if !text.is_empty() && !text.contains(['`', '|']) {
        return format!("`{text}`");
    }
    let escape =
        |c: char| if c.is_ascii_punctuation() { format!("&#{};", u32::from(c)) } else { c.into() };
    format!("<code>{}</code>", text.chars().map(escape).collect::<String>())
}

/// Its fence is longer than any run of backticks in the text.
pub(super) fn block(language: &str, text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or_default();
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}\n\n", text.trim_end())
}

/// `text` is its text report, which is shown only if it says more than the verdict.
pub fn of_outcome(outcome: &Outcome, text: &str) -> String {
    let sign = match outcome.status() {
        OutcomeStatus::AsExpected => "✅",
        OutcomeStatus::Skipped => "⏭️",
        OutcomeStatus::Unexpected | OutcomeStatus::Error => "❌",
    };
    let heading = format!("{sign} {}: {}\n\n", code(&outcome.title()), code(&verdict(outcome)));
    if outcome.ok {
        return heading;
    }
    let places = outcome.objects.iter().filter(|object| !object.ok);
    let places: String = places
        .map(|one| {
            format!("- {} at {}\n", code(&one.object.to_string()), code(&one.place.to_string()))
        })
        .collect();
    let gap = if places.is_empty() { "" } else { "\n" };
    format!("### {heading}{places}{gap}{}", block("text", text))
}

pub fn of_annotation(annotation: &Annotation) -> String {
    let sign = if annotation.level == Level::Error { "❌" } else { "⚠️" };
    let place = annotation.place.as_ref().map(|place| format!(" at {}", code(&place.to_string())));
    format!(
        "{sign} {}{}: {}\n\n",
        code(&annotation.title),
        place.unwrap_or_default(),
        code(&annotation.message)
    )
}
