//! The ref on the remote, a stored format: a file that holds the version, and one file for each note.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use bstr::ByteSlice;

use super::Parcel;
use crate::error::{Error, Result, SyncError};
use crate::git::{Oid, RemoteFile, Transfer};

/// No clone or fetch takes a ref here unasked.
pub const REFERENCE: &str = "refs/takeover/notes";
const FORMAT: u32 = 1;
const FORMAT_FILE: &str = "format";
const LARGEST_FORMAT_FILE: u64 = 16;

pub struct Depot<'a> {
    pub transfer: &'a Transfer<'a>,
    tip: Option<Oid>,
    files: Vec<RemoteFile>,
}

/// What a note's file name says: `NANOSECONDS-DIGEST.md`.
pub struct Label<'a> {
    pub written: SystemTime,
    pub id: &'a str,
}

impl Label<'_> {
    pub fn parse(name: &[u8]) -> Option<Label<'_>> {
        let (time, id) = name.to_str().ok()?.strip_suffix(".md")?.split_once('-')?;
        let written = UNIX_EPOCH.checked_add(Duration::from_nanos(time.parse().ok()?))?;
        (id.len() == 64 && id.bytes().all(|byte| byte.is_ascii_hexdigit())).then_some(Label { written, id })
    }

    fn name(&self) -> String {
        format!("{:020}-{}.md", self.written.duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos(), self.id)
    }
}

impl<'a> Depot<'a> {
    /// Refuses a ref that is not ours, or is a newer version's.
    pub fn fetch(transfer: &'a Transfer, tip: Option<Oid>) -> Result<Depot<'a>> {
        let Some(commit) = tip else { return Ok(Depot { transfer, tip, files: Vec::new() }) };
        let files = transfer.fetch(commit)?;
        let is_small = |file: &&RemoteFile| file.size.is_some_and(|size| size <= LARGEST_FORMAT_FILE);
        let stated = files.iter().find(|file| file.name == FORMAT_FILE).filter(is_small);
        let stated = stated.map(|file| transfer.read(file)).transpose()?.unwrap_or_default();
        match stated.to_str_lossy().trim().parse() {
            Ok(FORMAT) => Ok(Depot { transfer, tip, files }),
            Ok(format) if format > FORMAT => Err(Error::NewerFormat { path: REFERENCE.to_owned(), format }),
            _ => Err(Error::Sync(SyncError::ForeignRef)),
        }
    }

    /// Every file that should be a note, the newest first.
    pub fn notes(&self) -> impl Iterator<Item = &RemoteFile> {
        self.files.iter().rev().filter(|file| file.name != FORMAT_FILE)
    }

    pub fn lacks(&self, parcel: &Parcel) -> bool {
        !self.notes().filter_map(|file| Label::parse(&file.name)).any(|label| label.id == parcel.id)
    }

    /// Pushes the parcels that it lacks. Whatever it holds stays, readable or not.
    pub fn add(&self, parcels: &[Parcel]) -> Result<()> {
        let new = parcels.iter().filter(|parcel| self.lacks(parcel));
        let format = format!("{FORMAT}\n");
        let mut added: Vec<(String, &[u8])> = new.map(|parcel| (file_name(parcel), parcel.text.as_bytes())).collect();
        if added.is_empty() {
            return Ok(());
        }
        added.extend(self.tip.is_none().then(|| (FORMAT_FILE.to_owned(), format.as_bytes())));
        self.transfer.replace(self.tip, &self.files, &added)
    }
}

fn file_name(parcel: &Parcel) -> String {
    Label { written: parcel.written, id: &parcel.id }.name()
}
