//! The Query and XML wire format, driven by the table in `data/model.json`.

pub mod model;
pub mod query;
pub mod xml;

pub const API_VERSION: &str = "2014-10-31";

/// Characters that XML cannot carry, and the mark that invalid UTF-8 leaves behind.
pub fn is_unprintable(c: char) -> bool {
    matches!(c, '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffd}'..='\u{ffff}')
}

#[cfg(test)]
mod round_trip;
