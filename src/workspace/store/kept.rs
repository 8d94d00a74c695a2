//! Copies of notes, one folder for each branch. A copy is a line of JSON followed by the note's own bytes.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use bstr::ByteSlice;
use serde::{Deserialize, Serialize};

use super::{FORMAT, Filing, Remark, Store, parse_record};
use crate::arrange::distinct;
use crate::error::{Error, Result};
use crate::git::Move;
use crate::text::digest;
use crate::workspace::files::{self, Readers};

pub(super) const EXTENSION: &str = "note";

#[derive(Clone, Serialize, Deserialize)]
struct Header {
    format: u32,
    branch: Option<String>,
    /// Of the note as it was found, before its secrets were redacted.
    digest: String,
    written: Duration,
    kept: Duration,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    synced: Option<Synced>,
}

/// Where a note came from that another clone wrote.
#[derive(Clone, Serialize, Deserialize)]
pub struct Synced {
    /// The digest that the remote knows the note by.
    pub id: String,
    /// The digest of the remote's address.
    pub remote: String,
}

#[derive(Clone)]
pub struct Kept {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    header: Header,
}

impl Kept {
    fn new(branch: Option<&str>, digest: &str, written: SystemTime, bytes: Vec<u8>, synced: Option<Synced>) -> Kept {
        let (branch, digest) = (branch.map(str::to_owned), digest.to_owned());
        let (written, kept) = (since_epoch(written), since_epoch(SystemTime::now()));
        Kept { path: PathBuf::new(), bytes, header: Header { format: FORMAT, branch, digest, written, kept, synced } }
    }

    pub fn read(path: &Path) -> Result<Kept> {
        let record = files::read(path)?;
        let (header, bytes) = record.split_once_str("\n").ok_or_else(|| Error::DamagedRecord(path.to_owned()))?;
        let header: Header = parse_record(path, header)?;
        if !header.digest.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            return Err(Error::DamagedRecord(path.to_owned()));
        }
        Ok(Kept { path: path.to_owned(), bytes: bytes.to_vec(), header })
    }

    pub fn save(&self) -> Result<()> {
        self.save_as(&self.path, Readers::ANYONE)
    }

    fn save_as(&self, path: &Path, readers: Readers) -> Result<()> {
        let header = serde_json::to_vec(&self.header).map_err(|_| Error::Bug)?;
        files::write_copy(path, &[&header, b"\n".as_slice(), &self.bytes].concat(), readers, None)
    }

    pub fn branch(&self) -> Option<&str> {
        self.header.branch.as_deref()
    }

    pub fn digest(&self) -> &str {
        &self.header.digest
    }

    pub fn written(&self) -> SystemTime {
        UNIX_EPOCH.checked_add(self.header.written).unwrap_or(UNIX_EPOCH)
    }

    /// When the copy was made, by this machine's clock.
    pub fn kept(&self) -> SystemTime {
        UNIX_EPOCH.checked_add(self.header.kept).unwrap_or(UNIX_EPOCH)
    }

    pub fn synced(&self) -> Option<&Synced> {
        self.header.synced.as_ref()
    }
}

fn since_epoch(time: SystemTime) -> Duration {
    time.duration_since(UNIX_EPOCH).unwrap_or_default()
}

/// Oldest first. A name is a serial number and the start of the note's digest.
fn copies(folder: &Path) -> Result<Vec<PathBuf>> {
    files::list_of_kind(folder, EXTENSION)
}

fn copy_among(copies: &[PathBuf], digest: &str) -> Option<PathBuf> {
    let ending = format!("{digest:.16}.{EXTENSION}");
    copies.iter().find(|path| path.as_os_str().as_encoded_bytes().ends_with(ending.as_bytes())).cloned()
}

fn next_serial(copies: &[PathBuf]) -> u32 {
    let serial = |path: &PathBuf| path.file_name()?.to_str()?.split_once('-')?.0.parse::<u32>().ok();
    copies.iter().rev().find_map(serial).unwrap_or(0).saturating_add(1)
}

impl Store<'_> {
    fn branch_folder(&self, branch: Option<&str>) -> PathBuf {
        let reference = branch.map(|branch| format!("refs/heads/{branch}")).unwrap_or_default();
        self.folder.join("kept").join(format!("{:.32}", digest::of(reference)))
    }

    /// Keeps a note unless it is kept already, in which case `bytes` is not called. The copy is as private as
    /// `latest.md` is.
    pub fn keep(
        &self,
        branch: Option<&str>,
        digest: &str,
        written: SystemTime,
        bytes: impl FnOnce() -> Vec<u8>,
    ) -> Result<()> {
        let readers = self.readers();
        let waiting = || self.waiting_copies(branch).find(|kept| kept.digest() == digest).map(|kept| kept.path);
        let filed = copies(&self.branch_folder(branch))?;
        if let Some(path) = copy_among(&filed, digest).or_else(waiting) {
            // The note may have been made private since. A copy that cannot follow is no reason to stop.
            let _ = readers.impose_on(&path);
            return Ok(());
        }
        let kept = Kept::new(branch, digest, written, bytes(), None);
        let file = || self.add_as(next_serial(&filed), &kept, readers);
        self.file_or_leave(EXTENSION, file, |path| kept.save_as(path, readers)).map(drop)
    }

    /// Keeps another clone's note. One that is not the newest of its branch goes before all others, as number 0.
    pub fn keep_synced(
        &self,
        branch: Option<&str>,
        bytes: &[u8],
        written: SystemTime,
        synced: Synced,
        is_newest: bool,
    ) -> Result<()> {
        let kept = Kept::new(branch, &digest::of(bytes), written, bytes.to_vec(), Some(synced));
        if is_newest { self.add(&kept, self.readers()) } else { self.add_as(0, &kept, self.readers()) }
    }

    fn readers(&self) -> Readers {
        self.repo.root().map_or(Readers::ANYONE, |root| Readers::of(&root.join(".handoff/latest.md")))
    }

    /// Where the copy of a note is, once it was kept.
    pub fn filing_of(&self, branch: Option<&str>, digest: &str) -> Result<Filing> {
        Ok(self.copy_of(branch, digest)?.map_or(Filing::Waiting, |_| Filing::Filed))
    }

    pub(super) fn file_copy(&self, path: &Path) -> Result<()> {
        let kept = Kept::read(path)?;
        self.copy_of(kept.branch(), kept.digest())?.map_or_else(|| self.add(&kept, Readers::of(path)), |_| Ok(()))
    }

    fn copy_of(&self, branch: Option<&str>, digest: &str) -> Result<Option<PathBuf>> {
        Ok(copy_among(&copies(&self.branch_folder(branch))?, digest))
    }

    fn add(&self, kept: &Kept, readers: Readers) -> Result<()> {
        self.add_as(next_serial(&copies(&self.branch_folder(kept.branch()))?), kept, readers)
    }

    fn add_as(&self, serial: u32, kept: &Kept, readers: Readers) -> Result<()> {
        let name = format!("{serial:08}-{:.16}.{EXTENSION}", kept.digest());
        kept.save_as(&self.branch_folder(kept.branch()).join(name), readers)
    }

    /// Oldest first. One that cannot be read is reported when it is to be filed.
    fn waiting_copies(&self, branch: Option<&str>) -> impl Iterator<Item = Kept> {
        let all = self.waiting(EXTENSION).unwrap_or_default().into_iter().filter_map(|path| Kept::read(&path).ok());
        all.filter(move |kept| kept.branch() == branch)
    }

    /// The newest copy under a branch's name, whatever became of the branch.
    pub fn newest(&self, branch: Option<&str>) -> Result<Option<Kept>> {
        let filed = copies(&self.branch_folder(branch))?.last().map(|path| Kept::read(path)).transpose()?;
        Ok(filed.into_iter().chain(self.waiting_copies(branch)).max_by_key(|kept| kept.header.kept))
    }

    /// The newest copy, unless it was dismissed or belongs to an earlier branch of the same name.
    pub fn offered(&self, branch: &str) -> Result<Option<Kept>> {
        match self.newest(Some(branch))? {
            Some(kept) if !self.has(Remark::Dismissed, kept.digest()) && !self.is_of_earlier_branch(&kept)? => {
                Ok(Some(kept))
            }
            _ => Ok(None),
        }
    }

    pub fn is_of_earlier_branch(&self, kept: &Kept) -> Result<bool> {
        let Some(branch) = kept.branch() else { return Ok(false) };
        let log = self.repo.reflog(Some(branch))?;
        let Some(start) = log.iter().find(|entry| entry.cause == Move::BranchStarted) else { return Ok(false) };
        let kept_at = kept.header.kept;
        let is_older_than_branch = match u64::try_from(start.seconds).unwrap_or(0).cmp(&kept_at.as_secs()) {
            std::cmp::Ordering::Equal => {
                self.repo.reflog_started(branch).is_some_and(|time| since_epoch(time) > kept_at)
            }
            order => order.is_gt(),
        };
        // Another clone's note often arrives before its branch is first checked out here.
        Ok(is_older_than_branch && (kept.synced().is_none() || self.repo.remote_tips(branch)?.is_empty()))
    }

    /// Every branch that has a copy, sorted. `None` stands for the notes that state no branch.
    pub fn branches(&self) -> Result<Vec<Option<String>>> {
        let waiting = self.waiting(EXTENSION)?.into_iter().filter_map(|path| Kept::read(&path).ok());
        Ok(distinct(self.newest_of_each_branch()?.into_iter().chain(waiting).map(|kept| kept.header.branch)))
    }

    /// A branch's copies that can be read, the newest last.
    pub fn copies_of(&self, branch: Option<&str>) -> Result<Vec<Kept>> {
        let filed = copies(&self.branch_folder(branch))?.into_iter().filter_map(|path| Kept::read(&path).ok());
        Ok(filed.chain(self.waiting_copies(branch)).collect())
    }

    pub fn newest_of_each_branch(&self) -> Result<Vec<Kept>> {
        let mut newest = Vec::new();
        for folder in files::list(&self.folder.join("kept"))? {
            newest.extend(copies(&folder)?.last().map(|path| Kept::read(path)).transpose()?);
        }
        Ok(newest)
    }

    pub fn all_kept(&self) -> Result<Vec<Kept>> {
        self.paths_of_copies()?.iter().map(|path| Kept::read(path)).collect()
    }

    pub fn paths_of_copies(&self) -> Result<Vec<PathBuf>> {
        let folders = files::list(&self.folder.join("kept"))?;
        let folders = folders.iter().filter(|folder| folder.is_dir());
        Ok(folders.map(|folder| copies(folder)).collect::<Result<Vec<_>>>()?.concat())
    }
}
