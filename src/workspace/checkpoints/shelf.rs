//! One worktree's folder of checkpoints, which only its owner can enter.
//!
//! `current.json` is the newest snapshot, and `lost/` has earlier ones with work that went missing. `files/` holds
//! what they name, by digest. `sessions.json` lists the last sessions, whose requests and answers are in `words/`.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::snapshot::{Content, Snapshot};
use crate::arrange::Arrange;
use crate::error::{AtPath, Error, Result};
use crate::git::Repo;
use crate::workspace::files;
use crate::workspace::store::{Store, parse_record};

/// Sessions, lost work and the shelf of a removed worktree are kept this long.
const LIFETIME: Duration = Duration::from_secs(30 * 24 * 60 * 60);
const MOST_LOST: usize = 20;
const LARGEST_SHELF: u64 = 256 << 20;
const LINKED: &str = "linked-";

#[derive(Clone, PartialEq)]
pub struct Shelf {
    folder: PathBuf,
}

impl Shelf {
    pub fn of(repo: &Repo) -> Shelf {
        let name = repo.worktree_name().map_or_else(|| "main".to_owned(), |name| format!("{LINKED}{name}"));
        Shelf { folder: Store::of(repo).checkpoints_folder().join(name) }
    }

    pub fn all(repo: &Repo) -> Result<Vec<Shelf>> {
        Ok(files::list(&Store::of(repo).checkpoints_folder())?.into_iter().map(|folder| Shelf { folder }).collect())
    }

    /// Whether any worktree has a shelf.
    pub fn has_neighbours(&self) -> bool {
        self.folder.parent().is_some_and(Path::exists)
    }

    /// Git's name for the worktree; `None` for the main one.
    pub fn worktree(&self) -> Option<&str> {
        self.folder.file_name()?.to_str()?.strip_prefix(LINKED)
    }

    pub fn current_path(&self) -> PathBuf {
        self.folder.join("current.json")
    }

    pub fn sessions_path(&self) -> PathBuf {
        self.folder.join("sessions.json")
    }

    pub fn words_folder(&self) -> PathBuf {
        self.folder.join("words")
    }

    pub fn contents_folder(&self) -> PathBuf {
        self.folder.join("files")
    }

    pub fn content_path(&self, content: &Content) -> PathBuf {
        self.contents_folder().join(hex::encode(content.digest))
    }

    /// A copy that is there already stays, also if `redact` has changed it.
    pub fn add_content(&self, content: &Content, bytes: &[u8]) -> Result<()> {
        let path = self.content_path(content);
        if path.exists() { Ok(()) } else { write(&path, bytes) }
    }

    pub fn current(&self) -> Result<Option<Snapshot>> {
        read_record(&self.current_path())
    }

    pub fn set_current(&self, snapshot: &Snapshot) -> Result<()> {
        write_record(&self.current_path(), snapshot)
    }

    pub fn add_lost(&self, snapshot: &Snapshot) -> Result<()> {
        let name = snapshot.taken.duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos();
        write_record(&self.folder.join(format!("lost/{name:020}.json")), snapshot)
    }

    /// Newest first, each with its file.
    pub fn snapshots(&self) -> Result<Vec<(PathBuf, Snapshot)>> {
        Ok(self.current()?.map(|current| (self.current_path(), current)).into_iter().chain(self.lost()?).collect())
    }

    fn lost(&self) -> Result<Vec<(PathBuf, Snapshot)>> {
        let mut lost = Vec::new();
        for path in self.lost_paths()?.into_iter().rev().filter(|path| !has_expired(files::modified(path))) {
            lost.extend(read_record(&path)?.map(|snapshot| (path, snapshot)));
        }
        Ok(lost)
    }

    fn lost_paths(&self) -> Result<Vec<PathBuf>> {
        files::list_of_kind(&self.folder.join("lost"), "json")
    }

    /// Drops what is past the bounds, settled work before any other, and every file that nothing names any more.
    pub fn prune(&self, current: &Snapshot) -> Result<()> {
        let mut lost = self.lost()?;
        lost.arrange_by_key(|(_, snapshot)| snapshot.is_settled);
        let mut kept: HashSet<PathBuf> = current.contents().map(|content| self.content_path(content)).collect();
        let mut size: u64 = current.contents().map(|content| content.size).sum();
        for (path, snapshot) in lost.into_iter().take(MOST_LOST) {
            let is_new = |content: &&Content| !kept.contains(&self.content_path(content));
            let more: u64 = snapshot.contents().filter(is_new).map(|content| content.size).sum();
            if size.saturating_add(more) <= LARGEST_SHELF {
                size += more;
                kept.extend(snapshot.contents().map(|content| self.content_path(content)).chain([path]));
            }
        }
        remove_except(&self.folder.join("lost"), &kept)?;
        remove_except(&self.contents_folder(), &kept)
    }

    pub fn has_expired(&self) -> bool {
        has_expired(files::modified(&self.folder))
    }

    pub fn remove(&self) -> Result<()> {
        fs::remove_dir_all(&self.folder).writing(&self.folder)
    }
}

pub fn has_expired(time: SystemTime) -> bool {
    time.elapsed().is_ok_and(|age| age > LIFETIME)
}

pub fn remove_except(folder: &Path, kept: &HashSet<PathBuf>) -> Result<()> {
    let mut unwanted = files::list(folder)?.into_iter().filter(|path| !kept.contains(path));
    unwanted.try_for_each(|path| fs::remove_file(&path).writing(&path))
}

/// A record that a power cut has left half-written counts as absent, so that the next checkpoint can replace it.
pub fn read_record<T: DeserializeOwned>(path: &Path) -> Result<Option<T>> {
    match files::read_if_present(path)?.map(|json| parse_record(path, &json)).transpose() {
        Err(Error::DamagedRecord(_)) => Ok(None),
        other => other,
    }
}

pub fn write_record(path: &Path, record: &impl Serialize) -> Result<()> {
    write(path, &serde_json::to_vec(record).map_err(|_| Error::Bug)?)
}

/// All or nothing, and private. Like git with its loose objects, it does not wait for the disk: an agent would.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let attempt = || -> io::Result<()> {
        let folder = path.parent().unwrap_or(path);
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(folder)?;
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        draft.write_all(bytes)?;
        draft.persist(path).map(drop).map_err(|failure| failure.error)
    };
    attempt().writing(path)
}
