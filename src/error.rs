//! Every reason why a command cannot do its job. `render` phrases them.

use std::io;
use std::path::{Path, PathBuf};

use crate::config::ConfigProblem;
use crate::install::InstallError;
use crate::note::Limit;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug)]
pub enum Error {
    Io { access: Access, path: PathBuf, cause: io::Error },
    Output(io::Error),
    GitMissing(io::Error),
    GitFailed { command: String, message: String },
    ObjectMissing(String),
    ObjectCorrupt { id: String, message: String },
    NotARepository,
    NoWorkTree,
    Config(ConfigProblem),
    NotAFile(PathBuf),
    OutsideProject(PathBuf),
    NotInProject(PathBuf),
    NoteTooLarge(String),
    NoteBinary(String),
    NoteLimit { path: String, limit: Limit },
    NewerFormat { path: String, format: u32 },
    DamagedRecord(PathBuf),
    NoNote,
    NothingKept,
    NoNoteForBranch(String),
    NothingToVerify,
    NeedsTerminal(Vec<String>),
    CannotRun { command: String, cause: io::Error },
    UnknownHook(String),
    BadHookInput,
    BadRevision(String),
    Install(InstallError),
    Bug,
}

impl Error {
    /// Whether a write was forbidden, as by a sandbox, rather than gone wrong.
    pub fn is_denied_write(&self) -> bool {
        let denials = [io::ErrorKind::PermissionDenied, io::ErrorKind::ReadOnlyFilesystem];
        matches!(self, Error::Io { access: Access::Write, cause, .. } if denials.contains(&cause.kind()))
    }
}

#[derive(Debug, Clone, Copy)]
pub enum Access {
    Read,
    Write,
}

/// Adds the path to an I/O error.
pub trait AtPath<T> {
    fn reading(self, path: &Path) -> Result<T>;
    fn writing(self, path: &Path) -> Result<T>;
}

impl<T> AtPath<T> for io::Result<T> {
    fn reading(self, path: &Path) -> Result<T> {
        self.map_err(|cause| Error::Io { access: Access::Read, path: path.to_owned(), cause })
    }

    fn writing(self, path: &Path) -> Result<T> {
        self.map_err(|cause| Error::Io { access: Access::Write, path: path.to_owned(), cause })
    }
}
