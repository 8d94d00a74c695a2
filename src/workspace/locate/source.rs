//! One note, read within its limits and with its secrets masked before anything else sees it.

use std::path::Path;
use std::time::SystemTime;

use bstr::BString;

use crate::error::{Error, Result};
use crate::note::{self, Note};
use crate::secrets::{Kind, REDACTED};
use crate::text::{digest, encoding};
use crate::workspace::project::Project;
use crate::workspace::store::{Kept, Store};
use crate::workspace::{files, places};

pub const LARGEST_NOTE: u64 = 4 << 20;
const NEWEST_FORMAT: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Handover,
    Plan,
    Kept,
    OtherWorktree,
    /// Committed on a ref that is not checked out.
    OtherRef,
}

pub struct Source {
    pub origin: Origin,
    /// Relative to the root if the file lies below it.
    pub path: BString,
    pub text: String,
    pub note: Note,
    /// Of the note's bytes, which is what "this exact note" means.
    pub digest: String,
    pub modified: SystemTime,
    pub bytes: Vec<u8>,
}

impl Source {
    /// `path` is a real path: the caller has decided whether a link may be followed to it.
    pub fn read(project: &Project, origin: Origin, path: &Path) -> Result<Source> {
        let bytes = files::read_at_most(path, LARGEST_NOTE + 1)?;
        Source::parse(project, origin, path, bytes, files::modified(path))
    }

    pub fn of_kept(project: &Project, kept: Kept) -> Result<Source> {
        let (digest, written) = (kept.digest().to_owned(), kept.written());
        Ok(Source { digest, ..Source::parse(project, Origin::Kept, &kept.path, kept.bytes, written)? })
    }

    pub fn parse(
        project: &Project,
        origin: Origin,
        path: &Path,
        bytes: Vec<u8>,
        modified: SystemTime,
    ) -> Result<Source> {
        let path = files::git_path(path.strip_prefix(&project.root).unwrap_or(path));
        if bytes.len() as u64 > LARGEST_NOTE {
            return Err(Error::NoteTooLarge(path.to_string()));
        }
        let text = project.scanner().mask(&encoding::decode(&bytes)).into_owned();
        // A pasted log or a crash may leave some zeros in a note.
        let zeros = memchr::memchr_iter(0, text.as_bytes()).count();
        if encoding::is_binary(&bytes) || zeros * 50 > text.len() {
            return Err(Error::NoteBinary(path.to_string()));
        }
        let text = if zeros > 0 { text.replace('\0', " ") } else { text };
        let note = note::read(&text).map_err(|limit| Error::NoteLimit { path: path.to_string(), limit })?;
        if let Some(format) = note.format.filter(|&format| format > NEWEST_FORMAT) {
            return Err(Error::NewerFormat { path: path.to_string(), format });
        }
        Ok(Source { origin, path, text, note, digest: digest::of(&bytes), modified, bytes })
    }

    /// The branch that the note states, as git names it.
    pub fn branch(&self) -> Option<&str> {
        self.note.branch.as_deref().map(|branch| branch.strip_prefix("refs/heads/").unwrap_or(branch))
    }

    /// When the note says that it was written, or else when its file changed.
    pub fn written(&self) -> SystemTime {
        let stated = self.note.written.as_ref().and_then(|time| time.parse::<jiff::Timestamp>().ok());
        stated.map_or(self.modified, |time| files::time(time.as_second()))
    }

    /// The time that the note or its file's name gives.
    pub(super) fn stated_time(&self) -> Option<SystemTime> {
        let stamped = self.note.written.as_ref().and_then(|time| time.parse::<jiff::Timestamp>().ok());
        // A day that lies after the file's last change is a deadline.
        let in_text = self.note.date.map(start_of).filter(|&day| day <= self.modified);
        stamped.map(|time| files::time(time.as_second())).or_else(|| day_in_name(&self.path)).or(in_text)
    }

    /// What stays the same when the note's text is edited.
    pub fn identity(&self) -> String {
        [&self.note.branch, &self.note.head, &self.note.written].map(|it| it.as_deref().unwrap_or_default()).join(" ")
    }

    pub fn has_secret(&self, project: &Project) -> bool {
        self.text.contains(REDACTED)
            && project.scanner().scan(&self.bytes).leaks.iter().any(|leak| leak.kind == Kind::Secret && leak.blocks())
    }

    pub fn is_in_folder(&self) -> bool {
        self.origin == Origin::Handover && places::folder_of(&self.path).is_some()
    }

    /// Whether the checked-out commit has the note's file.
    pub fn is_committed(&self, project: &Project) -> Result<bool> {
        match project.repo.as_ref().and_then(|repo| Some((repo, repo.head().commit?))) {
            Some((repo, head)) if matches!(self.origin, Origin::Handover | Origin::Plan) => {
                Ok(repo.entry(head, &self.path)?.is_some())
            }
            _ => Ok(false),
        }
    }

    /// Whether this is another branch's note, while the checked-out branch has a kept one of its own.
    pub fn hides_a_kept_note(&self, project: &Project) -> Result<bool> {
        match (&project.repo, project.branch(), self.branch()) {
            (Some(repo), Some(branch), Some(stated)) if branch != stated => {
                Ok(Store::of(repo).offered(branch)?.is_some())
            }
            _ => Ok(false),
        }
    }

    /// Keeps a copy under the branch that the note states, unless git has the file.
    pub fn keep(&self, project: &Project) -> Result<()> {
        let Some(repo) = &project.repo else { return Ok(()) };
        if self.is_committed(project)? {
            return Ok(());
        }
        // Where masking changed nothing, a second scan would find nothing either.
        let is_clean = self.text.as_bytes() == self.bytes;
        let bytes = || if is_clean { self.bytes.clone() } else { project.without_secrets(&self.bytes) };
        Store::of(repo).keep(self.branch(), &self.digest, self.modified, bytes)
    }
}

/// A day in the name of a file, as 2031-02-03 or 20310203 with any or no separator.
pub(super) fn day_in_name(path: &[u8]) -> Option<SystemTime> {
    let name = path.rsplit(|&byte| byte == b'/').next()?;
    let start = name.windows(4).position(|year| year.starts_with(b"20") && year.iter().all(u8::is_ascii_digit))?;
    let digits: Vec<u8> = name[start..].iter().take(10).copied().filter(u8::is_ascii_digit).take(8).collect();
    str::from_utf8(&digits).ok()?.parse().ok().map(start_of)
}

fn start_of(day: jiff::civil::Date) -> SystemTime {
    files::time(day.duration_since(jiff::civil::date(1970, 1, 1)).as_secs())
}
