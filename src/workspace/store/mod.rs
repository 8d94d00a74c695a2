//! What takeover keeps under git's common folder, where no checkout, clean or worktree removal reaches.
//!
//! Notes and results of checks enter, and come back by branch. Start at [`Store`]; `kept` has the notes, `receipts` the
//! results, and `unfiled` what had to wait in the work tree.

mod just_now;
mod kept;
mod lock;
mod receipts;
mod told;
mod unfiled;

use std::fs;
use std::path::{Path, PathBuf};

pub use kept::{Kept, Synced};
pub use lock::Lock;
pub use receipts::{Receipts, Run, command_key};
use serde::Deserialize;
use serde::de::DeserializeOwned;
pub use unfiled::Filing;

use super::files;
use crate::error::{AtPath, Error, Result};
use crate::git::Repo;

/// The version of every record in the store.
pub(super) const FORMAT: u32 = 1;

/// Something that is remembered about one exact note.
#[derive(Clone, Copy)]
pub enum Remark {
    Dismissed,
    /// Of a kind of record instead: a brief has said that takeover keeps these.
    Disclosed,
    /// A hook of version 0.1 has said that the note is merely behind.
    Mentioned,
}

pub struct Store<'a> {
    repo: &'a Repo,
    folder: PathBuf,
}

impl<'a> Store<'a> {
    pub fn of(repo: &'a Repo) -> Store<'a> {
        Store { repo, folder: repo.common_dir().join("takeover") }
    }

    /// One writer at a time, in all worktrees. Records that wait are filed first, so that they stay in order.
    pub fn lock(&self) -> Result<Lock> {
        let lock = self.lock_only()?;
        // One that cannot be filed is no reason to stop a writer. The next hook reports it.
        let _ = self.empty_waiting_room();
        Ok(lock)
    }

    pub(super) fn checkpoints_folder(&self) -> PathBuf {
        self.folder.join("checkpoints")
    }

    fn lock_only(&self) -> Result<Lock> {
        Lock::take_in(self.repo.common_dir(), &self.folder.join("lock"))
    }

    pub fn has(&self, remark: Remark, note_digest: &str) -> bool {
        self.remark_path(remark, note_digest).exists()
    }

    pub fn remember(&self, remark: Remark, note_digest: &str) -> Result<()> {
        files::write(&self.remark_path(remark, note_digest), format!("{{\"format\":{FORMAT}}}\n").as_bytes())
    }

    pub fn forget(&self, remark: Remark, note_digest: &str) -> Result<()> {
        let path = self.remark_path(remark, note_digest);
        if path.exists() { files::if_present(fs::remove_file(&path)).writing(&path).map(drop) } else { Ok(()) }
    }

    fn remark_path(&self, remark: Remark, note_digest: &str) -> PathBuf {
        let folder = match remark {
            Remark::Dismissed => "dismissed",
            Remark::Disclosed => "disclosed",
            Remark::Mentioned => "mentioned",
        };
        self.folder.join(folder).join(note_digest)
    }
}

pub(super) fn parse_record<T: DeserializeOwned>(path: &Path, json: &[u8]) -> Result<T> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u32,
    }
    let damaged = |_| Error::DamagedRecord(path.to_owned());
    match serde_json::from_slice(json).map_err(damaged)? {
        Versioned { format } if format > FORMAT => Err(Error::NewerFormat { path: path.display().to_string(), format }),
        _ => serde_json::from_slice(json).map_err(damaged),
    }
}
