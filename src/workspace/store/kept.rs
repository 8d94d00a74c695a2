//! Copies of notes, one folder for each branch. A copy is a line of JSON followed by the note's own bytes.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use bstr::ByteSlice;
use serde::{Deserialize, Serialize};

use super::{FORMAT, Filing, Remark, Store, parse_record};
use crate::error::{Error, Result};
use crate::files::Readers;
use crate::repo::Move;
use crate::{digest, files};

pub(super) const EXTENSION: &str = "note";

#[derive(Serialize, Deserialize)]
struct Header {
    format: u32,
    branch: Option<String>,
    /// Of the note as it was found, before its secrets were redacted.
    digest: String,
    written: Duration,
    kept: Duration,
}

pub struct Kept {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    header: Header,
}

impl Kept {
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
}

fn since_epoch(time: SystemTime) -> Duration {
    time.duration_since(UNIX_EPOCH).unwrap_or_default()
}

/// Oldest first. A name is a serial number and the start of the note's digest.
fn copies(folder: &Path) -> Result<Vec<PathBuf>> {
    files::list_of_kind(folder, EXTENSION)
}

fn name(path: &Path) -> &str {
    path.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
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
        let readers = self.repo.root().map_or(Readers::ANYONE, |root| Readers::of(&root.join(".handoff/latest.md")));
        let waiting = || self.waiting_copies(branch).find(|kept| kept.digest() == digest).map(|kept| kept.path);
        if let Some(path) = self.copy_of(branch, digest)?.or_else(waiting) {
            // The note may have been made private since. A copy that cannot follow is no reason to stop.
            let _ = readers.impose_on(&path);
            return Ok(());
        }
        let header = Header {
            format: FORMAT,
            branch: branch.map(str::to_owned),
            digest: digest.to_owned(),
            written: since_epoch(written),
            kept: since_epoch(SystemTime::now()),
        };
        let kept = Kept { path: PathBuf::new(), bytes: bytes(), header };
        self.file_or_leave(EXTENSION, || self.add(&kept, readers), |path| kept.save_as(path, readers)).map(drop)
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
        let start = format!("{digest:.16}");
        Ok(copies(&self.branch_folder(branch))?.into_iter().find(|path| name(path).ends_with(&start)))
    }

    fn add(&self, kept: &Kept, readers: Readers) -> Result<()> {
        let folder = self.branch_folder(kept.branch());
        let last = copies(&folder)?.iter().filter_map(|path| name(path).split_once('-')?.0.parse::<u32>().ok()).max();
        let serial = last.unwrap_or(0).saturating_add(1);
        kept.save_as(&folder.join(format!("{serial:08}-{:.16}.{EXTENSION}", kept.digest())), readers)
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
        Ok(match u64::try_from(start.seconds).unwrap_or(0).cmp(&kept_at.as_secs()) {
            std::cmp::Ordering::Equal => {
                self.repo.reflog_started(branch).is_some_and(|time| since_epoch(time) > kept_at)
            }
            order => order.is_gt(),
        })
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
