//! Writes `.handoff/latest.md`: stamped, pinned, chained to the note before it, and kept.
//!
//! A manuscript enters, or additions to the note. A file leaves, with a notice of all that did not get into it.
//! Start at [`write`]: `lint` may refuse, `carry` or `amend` makes the body, and `save` puts it in place.

mod amend;
mod carry;
pub mod chain;
pub mod lint;
pub(crate) mod passage;
mod pin;
mod restore;

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use carry::Previous;
use chain::Link;
use lint::Flaw;
pub use restore::{Restored, follow_branch, restore};

use super::sessions;
use crate::error::Result;
use crate::guard::ignore;
use crate::note::{self, Draft, Field, Stamp};
use crate::text::digest;
use crate::workspace::checkpoints::Skipped;
use crate::workspace::files::{self, Readers};
use crate::workspace::locate::{Origin, Source};
use crate::workspace::places::{FOLDER, LATEST};
use crate::workspace::project::Project;
use crate::workspace::store::{Filing, Lock, Store};

/// A note's body.
pub struct Manuscript {
    pub text: String,
    /// Sections that were given as empty, which the text cannot show.
    pub cleared: Vec<Field>,
}

impl From<&Draft> for Manuscript {
    fn from(draft: &Draft) -> Manuscript {
        let is_cleared = |&field: &Field| draft.values(field).iter().any(|value| value.trim().is_empty());
        Manuscript { text: draft.to_markdown(), cleared: Field::ALL.into_iter().filter(is_cleared).collect() }
    }
}

pub struct Written {
    pub archived: Option<Link>,
    pub ignored_now: bool,
    /// Flaws that were mended, or that leave the note usable.
    pub flaws: Vec<Flaw>,
    pub notices: Vec<Notice>,
}

/// Something that a write did and that its author may not expect.
#[derive(PartialEq)]
pub enum Notice {
    /// The last note had these, and the new one has not.
    LeftBehind {
        field: Field,
        items: Vec<String>,
    },
    WarningsLeftBehind(Vec<String>),
    /// `latest.md` was a symbolic link to this file, which is left as it was.
    Unlinked(PathBuf),
    /// The field's items were carried over, but perhaps not the code blocks between them.
    Flattened(Field),
    GateStands(String),
    /// The note that was replaced has this many standing items, which stay with its branch.
    OfOtherBranch {
        branch: Option<String>,
        count: usize,
    },
    /// Nothing could be carried over from the last note.
    Unreadable,
    /// An amended note now speaks for a later commit than its next action was written at.
    Restamped,
    /// Git's folder is read-only.
    CopyWaits,
    NoCopy,
    /// The checkpoint lacks these uncommitted files.
    NotSaved(Vec<Skipped>),
    NoCheckpoint,
}

/// Why nothing was written.
pub enum Refusal {
    Flaws(Vec<Flaw>),
    UnknownEncoding,
    /// On one line, a comment or a here-document would swallow the commands after it.
    CheckNeedsItsLines,
    NothingToAdd,
    NothingToAmend,
    NoPlaceFor(Field),
}

pub type Attempt = std::result::Result<Written, Refusal>;

pub fn write(project: &Project, manuscript: Manuscript) -> Result<Attempt> {
    let started = SystemTime::now();
    let flaws = flaws_of(project, &manuscript.text)?;
    if flaws.iter().any(Flaw::refuses) {
        return Ok(Err(refusal(flaws)));
    }
    Ok(Ok(Written { flaws, ..replace(project, &manuscript, started)? }))
}

/// Writes without the quality gates, for a note that takeover made itself.
pub fn publish(project: &Project, manuscript: Manuscript) -> Result<Written> {
    replace(project, &manuscript, SystemTime::now())
}

/// Adds to this branch's note. Only the additions have to pass the quality gates.
pub fn amend(project: &Project, additions: &Draft) -> Result<Attempt> {
    if *additions == Draft::default() {
        return Ok(Err(Refusal::NothingToAdd));
    }
    let mut flaws = flaws_of(project, &additions.to_markdown())?;
    flaws.retain(|flaw| additions.next.is_some() || !matches!(flaw, Flaw::NoNextAction));
    if flaws.iter().any(Flaw::refuses) {
        return Ok(Err(refusal(flaws)));
    }
    let _lock = lock(project)?;
    let Some(previous) = Previous::find(project, &mut Vec::new()) else { return Ok(Err(Refusal::NothingToAmend)) };
    let body = match amend::amended(&previous.text, additions) {
        Ok(body) => body,
        Err(field) => return Ok(Err(Refusal::NoPlaceFor(field))),
    };
    let mut notices = previous.left_behind(&body, false);
    let head = project.repo.as_ref().and_then(|repo| repo.head().commit).map(|id| id.to_string());
    let has_moved = head.zip(previous.note.head.as_ref()).is_some_and(|(now, then)| !now.starts_with(then));
    notices.extend((has_moved && additions.next.is_none()).then_some(Notice::Restamped));
    Ok(Ok(Written { flaws, ..save(project, &body, previous.readers, &previous.note.pins, notices)? }))
}

fn flaws_of(project: &Project, text: &str) -> Result<Vec<Flaw>> {
    lint::flaws(project, &parsed(project, text)?)
}

fn parsed(project: &Project, text: &str) -> Result<Source> {
    Source::parse(project, Origin::Handover, Path::new(LATEST), text.into(), SystemTime::now())
}

fn refusal(flaws: Vec<Flaw>) -> Refusal {
    Refusal::Flaws(flaws.into_iter().filter(Flaw::refuses).collect())
}

/// `started` tells a note that another writer finished meanwhile, and that this one's author cannot have seen.
fn replace(project: &Project, manuscript: &Manuscript, started: SystemTime) -> Result<Written> {
    let _lock = lock(project)?;
    let mut notices = Vec::new();
    let Some(previous) = Previous::find(project, &mut notices) else {
        return save(project, &manuscript.text, Readers::ANYONE, &[], notices);
    };
    let body = previous.carry_into(manuscript, &mut notices);
    notices.extend(previous.left_behind(&body, files::modified(&latest_path(project)?) > started));
    save(project, &body, previous.readers, &[], notices)
}

/// The caller holds the lock.
fn save(
    project: &Project,
    body: &str,
    readers: Readers,
    old_pins: &[String],
    mut notices: Vec<Notice>,
) -> Result<Written> {
    let path = latest_path(project)?;
    let body = project.scanner().redact(format!("{}\n", body.trim_end()).as_bytes(), &project.full_redaction()).bytes;
    let body = String::from_utf8_lossy(&body);
    let head = project.repo.as_ref().map(|repo| repo.head().clone()).unwrap_or_default();
    let uncommitted = ignore::uncommitted_work(project, &project.status()?)?;
    let mut pins = pin::pins(project, &body, &uncommitted)?;
    pins.extend(amend::outliving_pins(old_pins, &pins));
    let ignored_now = unless_denied(ignore::add_to_gitignore(project))?;
    let archived = chain::archive_latest(project)?;
    let stamp = Stamp {
        branch: head.branch.clone(),
        head: head.commit.map(|id| id.to_string()),
        dirty: project.repo.as_ref().map(|_| !uncommitted.is_empty()),
        written: jiff::Timestamp::now().strftime("%Y-%m-%dT%H:%M:%SZ").to_string(),
        chain: archived.as_ref().map(|link| link.path.clone()),
        chain_digest: archived.as_ref().map(|link| link.digest.clone()),
        pins,
    };
    let text = note::stamp(&stamp, &body);
    // A note that could not be read back must not replace one that can.
    parsed(project, &text)?;
    notices.extend(std::fs::read_link(&path).ok().map(Notice::Unlinked));
    files::write_copy(&path, text.as_bytes(), readers, None)?;
    if let Some(store) = project.repo.as_ref().map(Store::of) {
        let (branch, digest) = (head.branch.as_deref(), digest::of(&text));
        let kept = store.keep(branch, &digest, files::modified(&path), || text.into_bytes());
        notices.extend(match kept.and_then(|()| store.filing_of(branch, &digest)) {
            Ok(Filing::Filed) => None,
            Ok(Filing::Waiting) => Some(Notice::CopyWaits),
            // The note itself is in place, so the write has not failed.
            Err(_) => Some(Notice::NoCopy),
        });
    }
    notices.extend(match sessions::hand_over(project, &uncommitted) {
        Ok(skipped) => (!skipped.is_empty()).then_some(Notice::NotSaved(skipped)),
        // In an agent's sandbox, the checkpoint at the end of the turn saves the work.
        Err(error) => (!error.is_denied_write()).then_some(Notice::NoCheckpoint),
    });
    Ok(Written { archived, ignored_now, flaws: Vec::new(), notices })
}

/// An ignore rule that cannot be written now is added by the next hook.
fn unless_denied(is_added: Result<bool>) -> Result<bool> {
    is_added.or_else(|error| if error.is_denied_write() { Ok(false) } else { Err(error) })
}

/// One writer at a time, in all worktrees. What was listed before the lock may have changed.
pub fn lock(project: &Project) -> Result<Lock> {
    let lock = match &project.repo {
        Some(repo) => Store::of(repo).lock(),
        None => Lock::take(&real_folder(project, FOLDER)?.join(".lock")),
    };
    project.finder.forget();
    lock
}

/// Where a folder is or will be. Fails if it is a link out of the project.
fn real_folder(project: &Project, name: &str) -> Result<PathBuf> {
    Ok(files::within(&project.root, Path::new(name))?.unwrap_or_else(|| project.root.join(name)))
}

/// The note keeps the spelling that it has, so that no second one appears beside it.
fn latest_path(project: &Project) -> Result<PathBuf> {
    let folder = real_folder(project, FOLDER)?;
    Ok(project.finder.find(LATEST).first().map_or_else(|| folder.join("latest.md"), |path| project.root.join(path)))
}
