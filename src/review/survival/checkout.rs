//! Files as a commit or the work tree has them, and what became of those that are gone.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::rc::Rc;

use bstr::{BString, ByteSlice};

use super::Mark;
use super::budget::Budget;
use super::cache::Cache;
use crate::error::{Error, Result};
use crate::git::{Ancestry, Entry, Oid, Relation, Repo, Walk};
use crate::workspace::files;

/// Larger files are compared whole.
pub(super) const LARGEST_TEXT: u64 = 4 << 20;
const MOST_RENAMES: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    Commit(Oid),
    WorkTree,
}

impl Place {
    pub fn commit(self) -> Option<Oid> {
        if let Place::Commit(commit) = self { Some(commit) } else { None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fate {
    Renamed(BString),
    DeletedBy(Oid),
    DeletedInWorkTree,
    /// No commit within reach had it.
    Untraced,
}

type Renames = Rc<HashMap<BString, BString>>;

/// A repository seen from one commit, with what has been looked up so far.
pub struct Checkout<'a> {
    pub repo: &'a Repo,
    pub head: Oid,
    pub walk: Walk,
    pub budget: Budget,
    relations: RefCell<HashMap<Oid, Option<Rc<Relation>>>>,
    renames: RefCell<HashMap<(Oid, Option<Oid>), Renames>>,
    ancestry: RefCell<Ancestry>,
    pub(super) cache: Cache,
    on_disk: RefCell<HashMap<BString, Option<Mark>>>,
}

impl<'a> Checkout<'a> {
    pub fn new(repo: &'a Repo, head: Oid, walk: Walk) -> Checkout<'a> {
        let (relations, renames, cache, on_disk) = Default::default();
        let (budget, ancestry) = (Budget::of(walk), RefCell::new(Ancestry::of(head, walk)));
        Checkout { repo, head, walk, budget, relations, renames, ancestry, cache, on_disk }
    }

    /// The commits that lead from `ancestor` to the head, with both. `None` if it is none within reach.
    pub fn route_from(&self, ancestor: Oid) -> Result<Option<Vec<Oid>>> {
        let mut ancestry = self.ancestry.borrow_mut();
        if let Some(route) = ancestry.route(self.repo, ancestor, self.repo.commit(ancestor)?.committed)? {
            return Ok(Some(route));
        }
        // A wrong clock can hide an ancestor behind an older commit.
        self.budget.spend_commits(1, ancestor)?;
        let relation = self.relation(ancestor)?;
        self.budget.spend_commits(relation.as_ref().map_or(Repo::SHORT_WALK, |it| it.gained + it.dropped), ancestor)?;
        if relation.is_some_and(|it| it.dropped == 0) {
            ancestry.route(self.repo, ancestor, i64::MIN)
        } else {
            Ok(None)
        }
    }

    /// `None` if `earlier` is further away than this checkout's walk reaches.
    pub fn relation(&self, earlier: Oid) -> Result<Option<Rc<Relation>>> {
        if let Some(known) = self.relations.borrow().get(&earlier) {
            return Ok(known.clone());
        }
        let relation = self.repo.relate(earlier, self.head, self.walk)?.map(Rc::new);
        self.relations.borrow_mut().insert(earlier, relation.clone());
        Ok(relation)
    }

    /// `None` if there is no such file. A folder in the work tree has the mark of its last commit.
    pub fn mark(&self, place: Place, path: &[u8]) -> Result<Option<Mark>> {
        if let Place::Commit(commit) = place {
            return Ok(self.repo.entry(commit, path)?.map(Mark::of));
        }
        if let Some(known) = self.on_disk.borrow().get(path.as_bstr()) {
            return Ok(*known);
        }
        let mark = self.entry_on_disk(path)?.map(Mark::of);
        self.on_disk.borrow_mut().insert(path.into(), mark);
        Ok(mark)
    }

    fn entry_on_disk(&self, path: &[u8]) -> Result<Option<Entry>> {
        let committed = self.repo.entry(self.head, path)?;
        let id = match self.disk(path)? {
            Disk::Absent => {
                return Ok(if committed.is_some() && self.repo.is_sparse(path)? { committed } else { None });
            }
            Disk::Opaque => {
                return Ok(committed.or(Some(Entry { mode: 0, id: self.repo.blob_id(b"").ok_or(Error::Bug)? })));
            }
            Disk::Large => self.repo.hash_files(&[path])?.pop(),
            Disk::Bytes(bytes) => match self.repo.blob_id(&bytes) {
                // Git may have converted line endings or run a filter such as LFS; only it can say.
                id if id != committed.map(|entry| entry.id) && bytes.find_byteset(b"\r\0").is_some() => {
                    self.repo.hash_files(&[path])?.pop()
                }
                id => id,
            },
        };
        // The mode on disk means nothing where `core.fileMode` is off.
        Ok(id.map(|id| Entry { mode: committed.map_or(0, |entry| entry.mode), id }))
    }

    fn disk(&self, path: &[u8]) -> Result<Disk> {
        let (Some(root), path) = (self.repo.root(), path.to_path_lossy()) else { return Ok(Disk::Absent) };
        let Some((full, metadata)) = files::entry_within(root, &path) else { return Ok(Disk::Absent) };
        Ok(if metadata.is_symlink() {
            fs::read_link(full).map_or(Disk::Opaque, |target| Disk::Bytes(files::git_path(Path::new(&target)).into()))
        } else if !metadata.is_file() {
            Disk::Opaque
        } else if metadata.len() > LARGEST_TEXT {
            Disk::Large
        } else {
            files::read(&full).map_or(Disk::Opaque, Disk::Bytes)
        })
    }

    /// `None` for what is absent, huge or no file.
    pub fn bytes(&self, place: Place, path: &[u8]) -> Result<Option<Vec<u8>>> {
        match place {
            Place::Commit(commit) => self.repo.entry(commit, path)?.map_or(Ok(None), |entry| self.blob(entry)),
            Place::WorkTree => match self.disk(path)? {
                Disk::Bytes(bytes) => Ok(Some(bytes)),
                Disk::Absent if self.repo.is_sparse(path)? => self.bytes(Place::Commit(self.head), path),
                _ => Ok(None),
            },
        }
    }

    fn blob(&self, entry: Entry) -> Result<Option<Vec<u8>>> {
        if entry.is_folder() || entry.is_submodule() { Ok(None) } else { self.repo.blob(entry.id, LARGEST_TEXT) }
    }

    /// What became of a file or folder that `place` lacks. Each rename is followed in the commit that made it,
    /// where the file is still alike enough for git to pair the two names.
    pub fn fate(&self, path: &[u8], place: Place, floor: Option<Oid>) -> Result<Fate> {
        let tip = if let Place::Commit(commit) = place { commit } else { self.head };
        let mut current = BString::from(path);
        for _ in 0..MOST_RENAMES {
            if self.mark(place, &current)?.is_some() {
                return Ok(Fate::Renamed(current));
            }
            let (before, removal) = if self.repo.entry(tip, &current)?.is_some() {
                (tip, None)
            } else {
                let Some(removal) = self.repo.last_change(tip, &current, floor, self.walk)? else { break };
                let had_it = |parent: &Oid| self.repo.entry(*parent, &current).is_ok_and(|entry| entry.is_some());
                let Some(before) = self.repo.commit(removal)?.parents.iter().copied().find(had_it) else { break };
                (before, Some(removal))
            };
            match renamed(&*self.renames(before, removal)?, &current) {
                Some(renamed) => current = renamed,
                None => return Ok(removal.map_or(Fate::DeletedInWorkTree, Fate::DeletedBy)),
            }
        }
        Ok(Fate::Untraced)
    }

    /// The name that a file has after one step of history.
    pub(super) fn renamed_in(&self, (before, after): (Place, Place), path: &BString) -> Result<BString> {
        let Some(before) = before.commit().filter(|_| matches!(self.mark(after, path), Ok(None))) else {
            return Ok(path.clone());
        };
        Ok(self.renames(before, after.commit())?.get(path).unwrap_or(path).clone())
    }

    fn renames(&self, from: Oid, to: Option<Oid>) -> Result<Renames> {
        if let Some(known) = self.renames.borrow().get(&(from, to)) {
            return Ok(known.clone());
        }
        let adds_files = to.is_none() || self.repo.diff(Some(from), to)?.iter().any(|file| file.old.is_none());
        let renames = Rc::new(if adds_files { self.repo.renames(from, to)? } else { HashMap::new() });
        self.renames.borrow_mut().insert((from, to), renames.clone());
        Ok(renames)
    }
}

enum Disk {
    Absent,
    /// A folder, a device, or a file that cannot be read.
    Opaque,
    Large,
    Bytes(Vec<u8>),
}

/// Git only pairs files, so a folder's new name comes from a file that moved with it.
fn renamed(renames: &HashMap<BString, BString>, path: &BString) -> Option<BString> {
    let folder = |(old, new): (&BString, &BString)| {
        let below = old.strip_prefix(path.as_slice()).filter(|below| below.starts_with(b"/"))?;
        new.strip_suffix(below).map(BString::from)
    };
    renames.get(path).cloned().or_else(|| renames.iter().filter_map(folder).min())
}
