//! What the test programs share.

use std::path::PathBuf;

/// A path from the repository's root.
pub fn in_repository(path: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "..", path].iter().collect()
}

/// Holds a page's part between `<!-- NAME -->` and `<!-- end -->` against `text`. With
/// `RDS_SIM_UPDATE` set, it writes the text there.
pub fn check_generated(page: &str, name: &str, text: &str) -> Result<(), String> {
    let (path, start) = (in_repository(page), format!("<!-- {name} -->\n"));
    let old = std::fs::read_to_string(&path).map_err(|cause| cause.to_string())?.replace('\r', "");
    let parts = old
        .split_once(&start)
        .and_then(|(head, rest)| Some((head, rest.split_once("<!-- end -->")?.1)));
    let (head, tail) = parts.ok_or(format!("{page} has no part called {name}"))?;
    let new = format!("{head}{start}{text}<!-- end -->{tail}");
    if std::env::var_os("RDS_SIM_UPDATE").is_some() {
        return std::fs::write(path, new).map_err(|cause| cause.to_string());
    }
    (new == old)
        .then_some(())
        .ok_or(format!("{page} is out of date; RDS_SIM_UPDATE=1 writes:\n{text}"))
}
