//! The options that each engine offers, and their settings.

use std::sync::LazyLock;

use super::engines::Engine;
use super::rows;

/// Declares an option, or one of its settings.
pub struct Row {
    engines: &'static str,
    pub option: &'static str,
    pub lasting: &'static str,
    pub setting: &'static str,
    pub default: &'static str,
    pub allowed: &'static str,
}

static ROWS: LazyLock<Vec<Row>> = LazyLock::new(|| {
    rows(include_str!("../../data/options.txt"))
        .map(|[engines, option, lasting, setting, default, allowed]| Row {
            engines,
            option,
            lasting,
            setting,
            default,
            allowed,
        })
        .collect()
});

/// The option's declaration, and its settings.
pub fn find(engine: &Engine, option: &str) -> Option<(&'static Row, Vec<&'static Row>)> {
    let mut rows = ROWS.iter().filter(|row| {
        row.option.eq_ignore_ascii_case(option)
            && row.engines.split(',').any(|it| it == engine.product())
    });
    Some((rows.next()?, rows.collect()))
}
