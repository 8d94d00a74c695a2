//! What became of files and folders.

use std::collections::HashMap;

use bstr::{BString, ByteSlice};
use once_cell::unsync::OnceCell;

use super::name::{Detail, Finding, Kind, State};
use super::scene::{Scene, Then};
use crate::error::Result;
use crate::git::{Oid, Touch, Walk};
use crate::review::survival::{Checkout, Place};
use crate::text::code::without_layout;

/// A name that this many files share says nothing about any of them.
const MOST_NAMESAKES: usize = 20;

pub(super) struct Paths<'s> {
    scene: &'s Scene<'s>,
    /// The positions in the history since the note at which each path was touched.
    touched: OnceCell<HashMap<BString, Vec<usize>>>,
    /// From the note's time to the work tree, for what no single commit shows.
    renames: OnceCell<HashMap<BString, BString>>,
}

impl<'s> Paths<'s> {
    pub fn new(scene: &'s Scene<'s>) -> Paths<'s> {
        Paths { scene, touched: OnceCell::new(), renames: OnceCell::new() }
    }

    /// What all the files that `cited` may mean have in common.
    pub fn find(&self, cited: &str) -> Result<Finding> {
        let meant = self.scene.resolver.resolve(cited)?;
        if meant.len() > MOST_NAMESAKES {
            return Ok(Finding::unknown(Kind::Path, Detail::Ambiguous));
        }
        let mut each = meant.iter().map(|path| self.of_file(path)).collect::<Result<Vec<_>>>()?;
        let finding = match each.pop() {
            None if self.is_stashed(cited.as_bytes())? => Finding::unknown(Kind::Path, Detail::Stashed),
            None if self.scene.resolver.spelled(cited).is_none() => Finding::unknown(Kind::Path, Detail::Elsewhere),
            None => Finding::new(Kind::Path, State::Absent),
            Some(last) if each.iter().all(|other| other.state == last.state) => last,
            Some(last) if each.iter().chain([&last]).all(|any| any.state.is_there()) => {
                Finding::new(Kind::Path, State::Present)
            }
            Some(_) => Finding::unknown(Kind::Path, Detail::Ambiguous),
        };
        Ok(Finding { places: meant, ..finding })
    }

    fn of_file(&self, path: &BString) -> Result<Finding> {
        let finding = match self.scene.checkout {
            None => Finding::new(Kind::Path, State::Present),
            Some(checkout) if self.is_there(checkout, path)? => self.of_existing(checkout, path)?,
            Some(checkout) => self.of_missing(checkout, path)?,
        };
        Ok(Finding { path: finding.path.or_else(|| Some(path.clone())), ..finding })
    }

    fn is_there(&self, checkout: &Checkout, path: &[u8]) -> Result<bool> {
        Ok(self.scene.resolver.is_on_disk(path) || checkout.repo.is_sparse(path)?)
    }

    fn of_existing(&self, checkout: &Checkout, path: &BString) -> Result<Finding> {
        let (scene, present) = (self.scene, Finding::new(Kind::Path, State::Present));
        let committed = checkout.repo.entry(checkout.head, path)?;
        let is_folder = scene.resolver.type_on_disk(path).is_some_and(|it| it.is_dir());
        if *path == scene.source.path {
            return Ok(present);
        }
        if is_folder {
            // Nearly every commit changes some folder, which is news only where the note's work is lacking.
            let then = scene.then.map(|then| checkout.repo.entry(then, path)).transpose()?;
            let state = if scene.lacks_work() && then != Some(committed) { State::Changed } else { State::Present };
            let was_there = then.filter(|_| committed.is_some()).map(|entry| entry.is_some());
            return Ok(Finding { state, was_there, ..present });
        }
        let was_there = match scene.file_then(path)? {
            Then::AsNow => return Ok(present),
            // A hook speaks only of what is stale, and an edit makes nothing stale where the note's work is there.
            Then::Blob(_) if scene.is_hook() && !scene.lacks_work() => return Ok(present),
            Then::Blob(old) if self.differs_only_in_layout(checkout, path, old)? => return Ok(present),
            Then::Blob(_) | Then::Lost(_) => true,
            // Git cannot say since when an ignored file is there.
            Then::Missing if scene.then.is_none() || committed.is_none() && !scene.is_uncommitted(path) => {
                return Ok(Finding { was_there: scene.pins.files.contains_key(path).then_some(true), ..present });
            }
            Then::Missing => false,
        };
        let touches = if scene.is_hook() { Vec::new() } else { self.touches_of(path)? };
        let commit = if was_there { touches.last() } else { touches.first() }.map(|touch| touch.commit);
        Ok(Finding {
            state: if was_there { State::Changed } else { State::Present },
            detail: if commit.is_none() && scene.is_uncommitted(path) { Detail::Uncommitted } else { Detail::None },
            was_there: Some(was_there),
            commit,
            ..present
        })
    }

    fn differs_only_in_layout(&self, checkout: &Checkout, path: &BString, old: Oid) -> Result<bool> {
        let then = self.scene.then.map(|then| checkout.mark(Place::Commit(then), path)).transpose()?.flatten();
        // A command has the status, and so knows without reading it that a file is as committed.
        let is_committed = !self.scene.is_hook() && !self.scene.is_uncommitted(path);
        if then == checkout.mark(if is_committed { Place::Commit(checkout.head) } else { Place::WorkTree }, path)? {
            return Ok(true);
        }
        let Some(old) = self.scene.blob(old)? else { return Ok(false) };
        Ok(self.scene.read_now(path)?.is_some_and(|new| without_layout(&old).eq(without_layout(&new))))
    }

    fn of_missing(&self, checkout: &Checkout, path: &BString) -> Result<Finding> {
        let scene = self.scene;
        let was_committed = scene.then.map(|then| checkout.repo.entry(then, path)).transpose()?.flatten().is_some();
        let was_there = was_committed || scene.pins.files.contains_key(path);
        let (last_name, commit) = self.follow(path)?;
        let moved =
            |to: &BString, commit| Finding { path: Some(to.clone()), commit, ..Finding::new(Kind::Path, State::Moved) };
        let gone = |detail, commit| Finding { detail, commit, ..Finding::new(Kind::Path, State::Gone) };
        if was_there && last_name != *path && self.is_there(checkout, &last_name)? {
            return Ok(moved(&last_name, commit));
        }
        if !was_committed && self.is_stashed(path)? {
            return Ok(Finding::unknown(Kind::Path, Detail::Stashed));
        }
        if !was_there {
            return Ok(Finding::new(Kind::Path, State::Absent));
        }
        if !was_committed && scene.pins.files.get(path) == Some(&None) {
            return Ok(Finding::unknown(Kind::Path, Detail::Ignored));
        }
        let is_in_head = checkout.repo.entry(checkout.head, &last_name)?.is_some();
        if commit.is_some() && !is_in_head {
            let adds_a_file = |touch: &Touch| Some(touch.commit) == commit && touch.old.is_none();
            let may_be_renamed = scene.lacks_renames.get() && scene.since()?.iter().any(adds_a_file);
            return Ok(if may_be_renamed {
                Finding::unknown(Kind::Path, Detail::NoHistory)
            } else {
                gone(Detail::None, commit)
            });
        }
        if scene.lacks_work() && !is_in_head {
            return Ok(gone(Detail::NotInCheckout, None));
        }
        Ok(match self.renamed_on_the_whole(checkout, path)? {
            Some(to) => moved(&to, None),
            None if is_in_head || !was_committed => gone(Detail::Uncommitted, None),
            // A merge dropped it, or a commit beyond the budget.
            None => gone(Detail::None, checkout.repo.last_change(checkout.head, path, None, Walk::Short)?),
        })
    }

    fn is_stashed(&self, cited: &[u8]) -> Result<bool> {
        Ok(self.scene.stashed()?.iter().any(|(path, _)| may_mean(cited, path)))
    }

    fn touches_of(&self, path: &BString) -> Result<Vec<&'s Touch>> {
        let since = self.scene.since()?;
        Ok(self.positions()?.get(path).into_iter().flatten().filter_map(|&at| since.get(at)).collect())
    }

    fn positions(&self) -> Result<&HashMap<BString, Vec<usize>>> {
        self.touched.get_or_try_init(|| {
            let mut positions = HashMap::<_, Vec<usize>>::new();
            for (at, touch) in self.scene.since()?.iter().enumerate() {
                positions.entry(touch.old_path.clone()).or_default().push(at);
                if touch.new_path != touch.old_path {
                    positions.entry(touch.new_path.clone()).or_default().push(at);
                }
            }
            Ok(positions)
        })
    }

    /// The last name of a file or folder, and the commit that last renamed or deleted it. Each rename is seen in the
    /// commit that made it, where the file is still alike enough for git to pair the two names.
    fn follow(&self, path: &BString) -> Result<(BString, Option<Oid>)> {
        let (mut current, mut commit) = (path.clone(), None);
        let leaving =
            self.scene.since()?.iter().filter(|touch| touch.new.is_none() || touch.new_path != touch.old_path);
        for touch in leaving {
            if is_within(&touch.old_path, &current) {
                commit = Some(touch.commit);
                current = new_name(&current, &touch.old_path, &touch.new_path).unwrap_or(current);
            }
        }
        Ok((current, commit))
    }

    fn renamed_on_the_whole(&self, checkout: &Checkout, path: &BString) -> Result<Option<BString>> {
        let from = self.scene.then.unwrap_or(checkout.head);
        let renames = self.renames.get_or_try_init(|| checkout.repo.renames(from, None))?;
        Ok(renames.iter().filter_map(|(old, new)| new_name(path, old, new)).min())
    }
}

/// Whether `path` is the file or lies in the folder `outer`.
fn is_within(path: &[u8], outer: &[u8]) -> bool {
    path.strip_prefix(outer).is_some_and(|below| below.is_empty() || below.starts_with(b"/"))
}

/// What renaming a file makes of `path`. Git only pairs files, so a folder's new name comes from one that moved with it.
fn new_name(path: &[u8], old_file: &[u8], new_file: &[u8]) -> Option<BString> {
    let below = old_file.strip_prefix(path).filter(|_| is_within(old_file, path))?;
    new_file.strip_suffix(below).map(BString::from)
}

/// Whether `cited` is a run of whole parts of `path`: the file itself, or a folder that holds it.
pub(super) fn may_mean(cited: &[u8], path: &[u8]) -> bool {
    path.find_iter(cited).any(|at| (at == 0 || path[at - 1] == b'/') && is_within(&path[at..], cited))
}
