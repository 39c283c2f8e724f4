//! Why a scenario could not be run.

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

/// Enough to fix in one go, and few enough to find quickly in any file.
const MOST_MISTAKES: usize = 50;
/// Stands between two mistakes in the text of an [`Error::Input`].
pub const BETWEEN_MISTAKES: &str = "\n\n";

/// Collects the mistakes in the user's input, so that one run reports them all.
#[derive(Default)]
pub struct Mistakes(Vec<String>);

impl Mistakes {
    pub fn note<T>(&mut self, outcome: Result<T, Error>) -> Option<T> {
        let mut add = |error: Error| {
            for mistake in error.to_string().split(BETWEEN_MISTAKES) {
                if !self.0.iter().any(|known| known == mistake) {
                    self.0.push(mistake.to_owned());
                }
            }
        };
        outcome.map_err(&mut add).ok()
    }

    /// The outcomes that are no mistakes.
    pub fn note_each<T>(&mut self, outcomes: impl IntoIterator<Item = Result<T, Error>>) -> Vec<T> {
        let (mut outcomes, mut kept, mut failures) = (outcomes.into_iter(), Vec::new(), 0);
        while self.0.len().max(failures) < MOST_MISTAKES
            && let Some(outcome) = outcomes.next()
        {
            failures += usize::from(outcome.is_err());
            kept.extend(self.note(outcome));
        }
        kept
    }

    pub fn finish(mut self) -> Result<(), Error> {
        self.0.truncate(MOST_MISTAKES);
        if self.0.is_empty() { Ok(()) } else { Err(Error::Input(self.0.join(BETWEEN_MISTAKES))) }
    }
}

/// As `collect` would, but with every mistake and not only the first.
pub fn all<T>(outcomes: impl IntoIterator<Item = Result<T, Error>>) -> Result<Vec<T>, Error> {
    let mut mistakes = Mistakes::default();
    let kept = mistakes.note_each(outcomes);
    mistakes.finish().map(|()| kept)
}

/// The end of a message about an unknown name: the nearest known one, or else a short list.
pub fn suggestion<'a>(unknown: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.into_iter().collect();
    // Comparing takes the product of the lengths.
    let unknown: String = unknown.chars().take(200).collect();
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
