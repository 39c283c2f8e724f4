//! The files that a command writes beside its result.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::error::Error;

pub struct Output {
    path: PathBuf,
    pub writer: BufWriter<File>,
}

fn unwritable(path: &Path, cause: io::Error) -> Error {
    Error::Environment(format!("cannot write {}: {cause}", path.display()))
}

/// For clap. `--html a.yaml b.yaml` is an easy slip, and would destroy a scenario.
pub fn path(text: &str) -> Result<PathBuf, &'static str> {
    let is_yaml = crate::yaml::has_extension(text);
    if is_yaml { Err("it names a YAML file, which it would overwrite") } else { Ok(text.into()) }
}

impl Output {
    /// Before any run, so that a wrong path costs no time.
    pub fn create(path: Option<&PathBuf>) -> Result<Option<Self>, Error> {
        let create = |path: &PathBuf| {
            let file = File::create(path).map_err(|cause| unwritable(path, cause))?;
            Ok(Self { path: path.clone(), writer: BufWriter::new(file) })
        };
        path.map(create).transpose()
    }

    pub fn finish(mut self, rest: &str) -> Result<(), Error> {
        let written = self.writer.write_all(rest.as_bytes()).and_then(|()| self.writer.flush());
        written.map_err(|cause| unwritable(&self.path, cause))
    }
}
