//! Every reason why a command cannot do its job. `render` phrases them.

use std::io;
use std::path::{Path, PathBuf};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug)]
pub enum Error {
    Io {
        access: Access,
        path: PathBuf,
        cause: io::Error,
    },
    Output(io::Error),
    GitMissing(io::Error),
    GitFailed {
        command: String,
        message: String,
    },
    ObjectMissing(String),
    ObjectCorrupt {
        id: String,
        message: String,
    },
    NotARepository,
    NoWorkTree,
    Config(ConfigProblem),
    NotAFile(PathBuf),
    OutsideProject(PathBuf),
    NotInProject(PathBuf),
    NoteTooLarge(String),
    NoteBinary(String),
    NoteLimit {
        path: String,
        limit: Limit,
    },
    NewerFormat {
        path: String,
        format: u32,
    },
    DamagedRecord(PathBuf),
    NoNote,
    NothingKept,
    NoNoteForBranch(String),
    NothingToVerify,
    NeedsTerminal(Vec<String>),
    CannotRun {
        command: String,
        cause: io::Error,
    },
    UnknownHook(String),
    BadHookInput,
    BadRevision(String),
    /// `redact --commits` failed for this reason, and has put everything back.
    NothingRewritten(Box<Error>),
    Install(InstallError),
    Sync(SyncError),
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
    Enter,
    Read,
    Write,
}

/// What is wrong with `.takeover.yaml`.
#[derive(Clone, Debug)]
pub enum ConfigProblem {
    Unreadable(String),
    TooLarge,
    Syntax { line: usize },
    OddSpace { line: usize },
    UnknownKey { key: String, line: usize },
    RepeatedKey { key: String, line: usize },
    BadValue { key: String, line: usize },
    BadGlob(String),
    Scanner(OptionProblem),
}

/// What is wrong with the scanner's options.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OptionProblem {
    BadPattern {
        id: String,
    },
    /// `disable` names a rule that does not exist.
    UnknownRule {
        id: String,
    },
}

/// The bound that a piece of YAML exceeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// More than 256 KiB.
    FrontMatterSize,
    /// More than 32 levels.
    FrontMatterDepth,
}

/// Why hooks or an agent cannot be set up.
#[derive(Debug)]
pub enum InstallError {
    /// `core.hooksPath` comes from outside the repository, so other repositories use that folder too.
    GlobalHooksPath {
        value: String,
        own_folder: PathBuf,
    },
    /// A link or `core.hooksPath` leads to a folder that is not part of this repository.
    HooksOutside {
        folder: PathBuf,
        own_folder: PathBuf,
    },
    /// The hooks folder is the project's root, so there is no place beside it for this earlier hook.
    NoRoomFor(String),
    /// This script of husky's would stop running if it were moved and called.
    NotExecutable(String),
    /// `core.hooksPath` is empty or names something other than a folder.
    HooksTurnedOff(String),
    HuskyNotSetUp,
    /// A hook has our opening mark but not the closing one.
    DamagedHook(String),
    BrokenSettings {
        path: String,
        line: usize,
    },
    SettingsNotUtf8(String),
    NoHome,
    /// Valid JSON with the wrong kind of value under `key`; at the top if there is no key.
    UnexpectedSettings {
        path: String,
        key: Option<&'static str>,
    },
}

/// Why notes cannot be exchanged with a remote.
#[derive(Debug)]
pub enum SyncError {
    /// None of these remotes was named, or is the usual one.
    WhichRemote(Vec<String>),
    Unreachable(String),
    Rejected(String),
    /// Other clones won every race.
    Busy,
    /// The ref holds something that no version of takeover wrote.
    ForeignRef,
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
