//! The file in which a server keeps its state. It is only ever replaced whole.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::rds::{LoadError, Rds};

/// A state file that this process alone may write. `FILE.lock` beside it ensures that.
#[derive(Debug)]
pub struct StateFile {
    path: PathBuf,
    _lock: File,
}

/// Why a state file cannot be used. It has been left as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StateFileError {
    /// What it holds was refused.
    #[error("cannot load {}: {}", .0.display(), .1)]
    Refused(PathBuf, LoadError),
    /// Another server has it.
    #[error("{} is in use by another server", .0.display())]
    InUse(PathBuf),
    /// It cannot be read or written.
    #[error("cannot use {}: {}", .0.display(), .1)]
    Io(PathBuf, io::Error),
}

impl StateFile {
    /// Opens the file, and returns the fake that it holds. If there is no file, it makes one with an
    /// empty fake of this seed.
    pub fn open(path: impl AsRef<Path>, seed: u64) -> Result<(Self, Rds), StateFileError> {
        // Through a link, the file itself is to be replaced.
        let path = fs::canonicalize(&path).unwrap_or_else(|_| path.as_ref().to_owned());
        let failed = |cause| StateFileError::Io(path.clone(), cause);
        let lock = File::create(path.with_added_extension("lock")).map_err(failed)?;
        lock.try_lock().map_err(|refusal| match refusal {
            TryLockError::WouldBlock => StateFileError::InUse(path.clone()),
            TryLockError::Error(cause) => failed(cause),
        })?;
        let rds = match fs::read(&path) {
            Ok(bytes) => Rds::load(&String::from_utf8_lossy(&bytes))
                .map_err(|cause| StateFileError::Refused(path.clone(), cause))?,
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Rds::new(seed),
            Err(cause) => return Err(failed(cause)),
        };
        let file = Self { path, _lock: lock };
        file.write(&rds).map(|()| (file, rds))
    }

    pub(super) fn write(&self, rds: &Rds) -> Result<(), StateFileError> {
        let next = self.path.with_added_extension("next");
        let replace = || {
            let mut file = File::create(&next)?;
            file.write_all(rds.save().as_bytes())?;
            file.sync_data()?;
            fs::rename(&next, &self.path)
        };
        replace().map_err(|cause| StateFileError::Io(self.path.clone(), cause))
    }
}
