//! Colour and progress, where they suit.

use std::fmt::Display;
use std::io::{self, Write};

use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};
use anstyle::AnsiColor;
use indicatif::{ProgressBar, ProgressStyle};

use crate::error::{BETWEEN_MISTAKES, Error};

/// On a terminal, unless `NO_COLOR` or `CLICOLOR_FORCE` says otherwise.
pub fn has_colour(stream: &impl RawStream) -> bool {
    AutoStream::choice(stream) != ColorChoice::Never
}

pub fn with_first_word_in(colour: AnsiColor, text: &str, stream: &impl RawStream) -> String {
    let (style, (word, rest)) =
        (colour.on_default().bold(), text.split_at(text.find(' ').unwrap_or(0)));
    if has_colour(stream) { format!("{style}{word}{style:#}{rest}") } else { text.to_owned() }
}

/// A reader that has gone away, as `head` does, is no failure.
pub fn print(text: impl Display) -> Result<(), Error> {
    match write!(io::stdout(), "{text}") {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::Environment(format!("cannot write the result: {cause}")))
        }
        _ => Ok(()),
    }
}

pub fn print_error(error: &Error) {
    let text = error.to_string();
    let mistakes = match error {
        Error::Input(_) => text.split(BETWEEN_MISTAKES).collect(),
        _ => vec![text.as_str()],
    };
    let shown = |it| with_first_word_in(AnsiColor::Red, &format!("error: {it}"), &io::stderr());
    let shown: Vec<_> = mistakes.into_iter().map(shown).collect();
    writeln!(io::stderr(), "{}", shown.join(BETWEEN_MISTAKES)).ok();
}

/// On stderr. It is drawn only on a terminal, and is cleared when it is dropped.
pub fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} runs, {eta} left");
    ProgressBar::no_length().with_style(style.expect("a valid template"))
}

pub fn counter_style() -> ProgressStyle {
    ProgressStyle::with_template("{spinner} {pos} runs").expect("a valid template")
}
