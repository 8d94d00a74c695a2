//! What a session was asked, what it answered, and the work that it has not committed, for each worktree.
//!
//! The paths of the uncommitted work enter at every prompt and turn's end; the last session, and work that has since
//! gone missing, leave. Start at [`Checkpoints::save`]. `snapshot` reads the work tree, `loss` tells what became of
//! a snapshot, `session` has the words, and `shelf` is the folder that holds it all. Nothing is put among git's
//! objects, so `git gc` cannot drop it and no push can send it.

mod disk;
mod lines;
mod loss;
mod session;
mod shelf;
mod snapshot;
mod spelling;

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use bstr::{BString, ByteSlice};
pub use disk::{Mode, OnDisk};
pub use loss::Loss;
use loss::Search;
pub use session::{LastSession, Sessions, Turn};
use shelf::Shelf;
pub use snapshot::{Content, Reason, Saved, Skipped, Snapshot};

use super::files;
use crate::arrange::{Arrange, distinct};
use crate::error::{Error, Result};
use crate::git::Repo;

/// The key in git's config that switches checkpoints off.
pub const SWITCH: &str = "takeover.checkpoints";

pub struct Checkpoints<'a> {
    repo: &'a Repo,
    root: &'a Path,
    shelf: Shelf,
}

/// What [`Checkpoints::save`] found.
pub struct Progress {
    /// The files that differ from the checkpoint before.
    pub changed: Vec<BString>,
    pub skipped: Vec<Skipped>,
}

/// A stored text that may hold a secret.
pub struct Text {
    pub path: PathBuf,
    /// The files of the project that it is a copy of; none for a request or an answer.
    pub originals: Vec<BString>,
}

impl<'a> Checkpoints<'a> {
    pub fn of(repo: &'a Repo) -> Result<Checkpoints<'a>> {
        Ok(Checkpoints { repo, root: repo.root().ok_or(Error::NoWorkTree)?, shelf: Shelf::of(repo) })
    }

    pub fn are_any(&self) -> bool {
        self.shelf.has_neighbours()
    }

    /// Saves the uncommitted work. The snapshot before it stays if it has anything that is now nowhere else.
    /// The caller holds the store's lock, as for everything here that writes.
    pub fn save(&self, uncommitted: &[BString], ends_a_turn: bool) -> Result<Progress> {
        let earlier = self.shelf.current()?;
        let keep = |content: &Content, bytes: &[u8]| self.shelf.add_content(content, bytes);
        let snapshot = Snapshot::take(self.repo, uncommitted, earlier.as_ref(), &keep)?;
        let changed = snapshot.changed_since(self.repo, earlier.as_ref());
        if earlier.as_ref().is_none_or(|earlier| !earlier.is_same_as(&snapshot)) {
            if let Some(earlier) = earlier.filter(|_| !changed.is_empty()) {
                self.keep_if_lost(earlier, uncommitted, ends_a_turn)?;
            }
            self.shelf.set_current(&snapshot)?;
            self.shelf.prune(&snapshot)?;
            self.of_removed_worktrees()?.iter().filter(|shelf| shelf.has_expired()).try_for_each(Shelf::remove)?;
        }
        Ok(Progress { changed, skipped: snapshot.skipped })
    }

    fn keep_if_lost(&self, earlier: Snapshot, uncommitted: &[BString], ends_a_turn: bool) -> Result<()> {
        let search = Search::new(self.repo, self.root, uncommitted);
        let Some(mut loss) = search.loss(&self.shelf, self.shelf.current_path(), earlier)? else { return Ok(()) };
        // Rewriting a file, and clearing away a scratch file while the other work goes on, is what a turn is for.
        if ends_a_turn && !loss.is_certain() {
            return Ok(());
        }
        let is_tidying = loss.gone().all(|file| file.base.is_none()) && loss.gone().count() < loss.snapshot.files.len();
        loss.snapshot.is_settled |= ends_a_turn && is_tidying;
        self.shelf.add_lost(&loss.snapshot)
    }

    /// Every snapshot with work that the project now lacks, newest first: this worktree's and removed ones'.
    pub fn losses(&self, uncommitted: &[BString], wanted: impl Fn(&Snapshot) -> bool) -> Result<Vec<Loss>> {
        let (search, mut losses) = (Search::new(self.repo, self.root, uncommitted), Vec::new());
        for shelf in self.within_reach()? {
            for (path, snapshot) in shelf.snapshots()?.into_iter().filter(|(_, snapshot)| wanted(snapshot)) {
                losses.extend(search.loss(&shelf, path, snapshot)?);
            }
        }
        losses.arrange_by_key(|loss| std::cmp::Reverse(loss.snapshot.taken));
        Ok(losses)
    }

    /// Whether any of these files is saved. Reads no saved file and starts no process.
    pub fn have_any_of(&self, paths: &[BString]) -> bool {
        let shelves = self.within_reach().unwrap_or_default();
        let mut snapshots = shelves.iter().flat_map(|shelf| shelf.snapshots().unwrap_or_default());
        snapshots.any(|(_, snapshot)| paths.iter().any(|path| snapshot.file(path).is_some()))
    }

    pub fn sessions(&self) -> Result<Sessions> {
        Sessions::on(&self.shelf)
    }

    /// The newest snapshot of this worktree.
    pub fn current(&self) -> Result<Option<Snapshot>> {
        self.shelf.current()
    }

    /// When the newest of these files was edited. For one that is gone, its folder tells.
    pub fn last_edit(&self, paths: &[BString]) -> Option<SystemTime> {
        let edited = |path: &BString| {
            let full = self.root.join(path.to_path_lossy());
            full.ancestors().find_map(|part| fs::symlink_metadata(part).ok()?.modified().ok())
        };
        paths.iter().filter_map(edited).max()
    }

    /// All saved files, requests and answers, of every worktree.
    pub fn texts(&self) -> Result<Vec<Text>> {
        let mut texts = Vec::new();
        for shelf in Shelf::all(self.repo)? {
            let mut originals = HashMap::<PathBuf, Vec<BString>>::new();
            for file in shelf.snapshots()?.into_iter().flat_map(|(_, snapshot)| snapshot.files) {
                let Some(content) = &file.content else { continue };
                originals.entry(shelf.content_path(content)).or_default().push(file.path);
            }
            for path in [files::list(&shelf.contents_folder())?, files::list(&shelf.words_folder())?].concat() {
                texts.push(Text { originals: distinct(originals.remove(&path).unwrap_or_default()), path });
            }
        }
        Ok(texts)
    }

    fn within_reach(&self) -> Result<Vec<Shelf>> {
        Ok([self.shelf.clone()].into_iter().chain(self.of_removed_worktrees()?).collect())
    }

    fn of_removed_worktrees(&self) -> Result<Vec<Shelf>> {
        let is_removed = |shelf: &Shelf| shelf.worktree().is_some_and(|name| !self.repo.has_worktree(name));
        Ok(Shelf::all(self.repo)?.into_iter().filter(|shelf| *shelf != self.shelf && is_removed(shelf)).collect())
    }
}
