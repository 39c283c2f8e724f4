//! Any text is a scenario, or an input error.
#![no_main]

use rds_sim::{Error, Scenario};

libfuzzer_sys::fuzz_target!(|text: &str| {
    // Steps can name files. A relative path leads into a folder that is not there.
    let is_absolute = |(at, _): (usize, &str)| !text[..at].ends_with(char::is_alphanumeric);
    if text.match_indices('/').any(is_absolute) || text.to_lowercase().contains("2f") {
        return;
    }
    let read = Scenario::parse("absent/fuzz.yaml", text);
    assert!(matches!(read, Ok(_) | Err(Error::Input(_))));
});
