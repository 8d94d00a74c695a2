//! The project at the note's time and now, and the history between. Each listing is made once, when first needed.

use std::cell::Cell;
use std::collections::HashSet;

use bstr::{BStr, BString, ByteSlice};
use once_cell::unsync::OnceCell;

use super::Resolver;
use super::search::{LARGEST_FILE, read_regular};
use crate::error::{Error, Result};
use crate::git::{Oid, Renames, Repo, Status, Touch, Walk};
use crate::review::freshness::{Event, Standing};
use crate::review::survival::{Checkout, Mark, Pins, Place, Scope};
use crate::workspace::files;
use crate::workspace::locate::Source;
use crate::workspace::project::Project;

/// How much of the history may be read. A hook's bytes also pay for the files that it reads from disk.
struct Budget {
    bytes: u64,
    commits: usize,
}

const FOR_A_HOOK: Budget = Budget { bytes: 4 << 20, commits: 200 };
const FOR_A_COMMAND: Budget = Budget { bytes: 256 << 20, commits: MOST_COMMITS };
/// How many of the commits after a note are looked at.
pub const MOST_COMMITS: usize = 2000;
/// How far back a name is looked for that a note says was there once.
const COMMITS_RECALLED: usize = 500;

/// What a file held when the note was written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Then {
    AsNow,
    Blob(Oid),
    Missing,
    /// An uncommitted version that was not kept, over this committed one.
    Lost(Option<Oid>),
}

pub struct Scene<'a> {
    pub project: &'a Project,
    pub(super) checkout: Option<&'a Checkout<'a>>,
    pub source: &'a Source,
    pub(super) pins: &'a Pins,
    pub standing: &'a Standing,
    pub(super) resolver: Resolver<'a>,
    /// The commit whose files the note describes.
    pub then: Option<Oid>,
    uncommitted: HashSet<&'a BStr>,
    most_commits: usize,
    bytes_left: Cell<u64>,
    since: OnceCell<Vec<Touch>>,
    /// Whether `since` shows renames as deletions, because a partial clone lacks the files to pair them by.
    pub(super) lacks_renames: Cell<bool>,
    past: OnceCell<Vec<Touch>>,
    stashed: OnceCell<Vec<(BString, Oid)>>,
}

impl<'a> Scene<'a> {
    pub fn new(
        project: &'a Project,
        checkout: Option<&'a Checkout<'a>>,
        source: &'a Source,
        pins: &'a Pins,
        standing: &'a Standing,
        status: &'a [Status],
    ) -> Scene<'a> {
        let then = standing.anchor.or(standing.copy.as_ref().map(|copy| copy.holder));
        let resolver = Resolver::new(project, checkout, then, pins)
            .beside(&source.path)
            .with_uncommitted(status.iter().map(|status| status.path.clone()).collect());
        let budget =
            if checkout.is_some_and(|checkout| checkout.walk == Walk::Short) { FOR_A_HOOK } else { FOR_A_COMMAND };
        Scene {
            project,
            checkout,
            source,
            pins,
            standing,
            resolver,
            then,
            uncommitted: status.iter().map(|status| status.path.as_bstr()).collect(),
            most_commits: budget.commits,
            bytes_left: budget.bytes.into(),
            since: OnceCell::new(),
            lacks_renames: false.into(),
            past: OnceCell::new(),
            stashed: OnceCell::new(),
        }
    }

    pub fn is_hook(&self) -> bool {
        self.checkout.is_some_and(|checkout| checkout.walk == Walk::Short)
    }

    pub fn repo(&self) -> Option<&'a Repo> {
        self.checkout.map(|checkout| checkout.repo)
    }

    pub fn lacks_work(&self) -> bool {
        self.standing.freshness.lacks_work()
    }

    pub(super) fn is_uncommitted(&self, path: &[u8]) -> bool {
        self.uncommitted.contains(path.as_bstr())
    }

    /// Whether a name that is not there now can be said not to have been there then.
    pub(super) fn knows_then(&self) -> bool {
        // Without the note's head, a shallow clone passes its oldest commit off as the note's.
        let is_cut_short = self.standing.head.is_none() && self.repo().is_some_and(Repo::is_shallow);
        !is_cut_short && (self.then.is_some() || self.source.note.head.is_none())
    }

    /// Whether the writer had uncommitted work of which the note pins nothing, as in a note from `sync`.
    pub(super) fn has_unpinned_work(&self) -> bool {
        self.pins.incomplete && !self.pins.work.contains_key(&Scope::Uncommitted)
    }

    /// Whether the note is further back than a hook looks.
    pub(super) fn is_out_of_reach(&self) -> bool {
        self.is_hook() && self.standing.event == Event::Far
    }

    /// Whether the note states this branch as its own, or `write` saw it.
    pub(super) fn knew_branch(&self, name: &str) -> bool {
        self.source.branch() == Some(name) || self.pins.branches.iter().any(|pinned| pinned == name)
    }

    /// The file in which `write` saw a symbol.
    pub(super) fn pinned_symbol(&self, name: &str) -> Option<BString> {
        let file =
            |pin: &BString| pin.split_once_str("::").filter(|(_, it)| *it == name.as_bytes()).map(|it| it.0.into());
        self.pins.tests.iter().find_map(file)
    }

    /// Whether a word that reads like a symbol is a file here: `LICENSE`, `icon.icns`.
    pub(super) fn names_a_file(&self, word: &str) -> Result<bool> {
        match word.contains('.') {
            true => Ok(!self.resolver.resolve(word)?.is_empty()),
            false => Ok(self.resolver.is_on_disk(word.as_bytes()) || self.resolver.was_there(word.as_bytes())?),
        }
    }

    pub(super) fn file_then(&self, path: &BString) -> Result<Then> {
        let Some(checkout) = self.checkout else { return Ok(Then::AsNow) };
        let entry = self.then.map(|then| checkout.repo.entry(then, path)).transpose()?.flatten();
        let blob = entry.filter(|entry| !entry.is_folder() && !entry.is_submodule()).map(|entry| entry.id);
        Ok(match self.pinned(path) {
            Some(None) => Then::Missing,
            Some(mark) if mark != entry.map(Mark::of) => {
                if checkout.mark(Place::WorkTree, path)? == mark {
                    Then::AsNow
                } else {
                    Then::Lost(blob)
                }
            }
            None if self.was_left_uncommitted(path)? => Then::AsNow,
            _ => blob.map_or(Then::Missing, Then::Blob),
        })
    }

    /// The mark that `write` recorded for a file; `Some(None)` if it had been deleted.
    fn pinned(&self, path: &BString) -> Option<Option<Mark>> {
        let mut edits = self.pins.work.get(&Scope::Uncommitted).into_iter().flat_map(|work| &work.files);
        let edited = || edits.find(|change| change.path == *path).map(|change| change.new);
        self.pins.files.get(path).copied().filter(Option::is_some).or_else(edited)
    }

    /// Without pins, the edits that are older than the note are those that its writer left.
    fn was_left_uncommitted(&self, path: &BString) -> Result<bool> {
        let modified = || files::entry_within(&self.project.root, &path.to_path_lossy())?.1.modified().ok();
        Ok(self.is_uncommitted(path)
            && modified().is_some_and(|modified| modified < self.source.modified)
            && (self.is_uncommitted(&self.source.path) || !self.source.is_committed(self.project)?))
    }

    /// Takes `bytes` from the budget, if it has as many left.
    pub(super) fn spend(&self, bytes: u64) -> bool {
        let left = self.bytes_left.get().checked_sub(bytes);
        self.bytes_left.set(left.unwrap_or(0));
        left.is_some()
    }

    /// `None` if this clone lacks it, or the budget is spent. A huge file reads as empty.
    pub(super) fn blob(&self, id: Oid) -> Result<Option<Vec<u8>>> {
        let Some(repo) = self.repo().filter(|_| self.bytes_left.get() > 0) else { return Ok(None) };
        match repo.blob(id, LARGEST_FILE) {
            Err(error) if error.is_missing_object() => Ok(None),
            read => Ok(Some(read?.unwrap_or_default()).inspect(|bytes| _ = self.spend(bytes.len() as u64))),
        }
    }

    /// A file of the work tree; `None` if it is absent, huge or no regular file.
    pub(super) fn read_now(&self, path: &[u8]) -> Result<Option<Vec<u8>>> {
        match self.checkout {
            Some(checkout) => checkout.bytes(Place::WorkTree, path),
            None => {
                Ok(files::entry_within(&self.project.root, &path.to_path_lossy()).and_then(|it| read_regular(&it.0)))
            }
        }
    }

    /// What the commits since the note did, oldest first.
    pub fn since(&self) -> Result<&[Touch]> {
        let touches = self.since.get_or_try_init(|| match (self.checkout, self.then) {
            (Some(checkout), Some(then)) if then != checkout.head => {
                let walk = |renames| checkout.repo.touches(checkout.head, Some(then), self.most_commits, renames);
                let paired = walk(Renames::Paired);
                self.lacks_renames.set(paired.as_ref().is_err_and(Error::is_missing_object));
                if self.lacks_renames.get() { walk(Renames::Unpaired) } else { paired }
            }
            _ => Ok(Vec::new()),
        });
        touches.map(Vec::as_slice)
    }

    /// What the latest commits did, before the note or after it, oldest first.
    pub(super) fn past(&self) -> Result<&[Touch]> {
        let touches = self.past.get_or_try_init(|| match self.checkout {
            Some(checkout) if !self.is_hook() => {
                checkout.repo.touches(checkout.head, None, COMMITS_RECALLED, Renames::Unpaired)
            }
            _ => Ok(Vec::new()),
        });
        touches.map(Vec::as_slice)
    }

    pub(super) fn stashed(&self) -> Result<&[(BString, Oid)]> {
        self.stashed.get_or_try_init(|| self.repo().map_or(Ok(Vec::new()), Repo::stashed_files)).map(Vec::as_slice)
    }
}
