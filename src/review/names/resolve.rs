//! Turns a path as a note spells it into the project's files: whole, relative to the note, or by its last parts.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fs::FileType;
use std::path::Path;

use bstr::{BString, ByteSlice};
use once_cell::unsync::OnceCell;
use walkdir::{DirEntry, WalkDir};

use crate::arrange::distinct;
use crate::error::Result;
use crate::git::{Oid, Walk};
use crate::review::survival::{Checkout, Pins, Scope};
use crate::workspace::project::Project;
use crate::workspace::{files, places};

/// Outside git there is no list of files, so the folder is walked, up to this many entries.
const MOST_WALKED: usize = 50_000;

/// Files and folders, by a hash of their last part. Each is the start of a path in a list, so none is copied.
#[derive(Default)]
struct Index {
    /// Apart from `starts`, so that going through all of them costs less than sorting them would.
    hashes: Vec<u32>,
    /// The file's place in the list, and a length.
    starts: Vec<(usize, usize)>,
}

impl Index {
    fn of(files: Files) -> Index {
        let (mut index, mut previous) = (Index::default(), &[][..]);
        for (file, path) in files.into_iter().flatten().enumerate() {
            // The lists are sorted, so a folder's files follow each other.
            let above = memchr::memrchr_iter(b'/', path).take_while(|&end| !previous.starts_with(&path[..=end]));
            for length in above.chain([path.len()]) {
                index.hashes.push(hash(&path[..length]));
                index.starts.push((file, length));
            }
            previous = path;
        }
        index
    }

    /// `files` are the lists that were indexed.
    fn ending_in(&self, [listed, changed]: Files, suffix: &[u8]) -> Vec<BString> {
        let wanted = hash(suffix);
        let blocks =
            self.hashes.chunks(256).zip(self.starts.chunks(256)).filter(|(hashes, _)| hashes.contains(&wanted));
        let mut found = Vec::new();
        for (_, &(file, length)) in
            blocks.flat_map(|(hashes, starts)| hashes.iter().zip(starts)).filter(|it| *it.0 == wanted)
        {
            let path = &listed.get(file).unwrap_or_else(|| &changed[file - listed.len()])[..length];
            if path.strip_suffix(suffix).is_some_and(|rest| rest.is_empty() || rest.ends_with(b"/")) {
                found.push(BString::from(path));
            }
        }
        distinct(found)
    }
}

/// Of the last part of `path`.
fn hash(path: &[u8]) -> u32 {
    let name = path.iter().rev().take_while(|&&byte| byte != b'/');
    name.fold(0, |hash: u32, &byte| hash.wrapping_mul(257).wrapping_add(byte.into()))
}

/// The files of now, and those that changed since the note.
type Files<'f> = [&'f [BString]; 2];

pub struct Resolver<'a> {
    project: &'a Project,
    checkout: Option<&'a Checkout<'a>>,
    anchor: Option<Oid>,
    pins: &'a Pins,
    note_folder: &'a Path,
    /// Uncommitted files, where the status is known.
    uncommitted: Vec<BString>,
    changed: OnceCell<Vec<BString>>,
    files: OnceCell<Vec<BString>>,
    index: OnceCell<Index>,
    on_disk: RefCell<HashMap<BString, Option<FileType>>>,
}

impl<'a> Resolver<'a> {
    pub fn new(
        project: &'a Project,
        checkout: Option<&'a Checkout<'a>>,
        anchor: Option<Oid>,
        pins: &'a Pins,
    ) -> Resolver<'a> {
        let (uncommitted, changed, files, index, on_disk) = Default::default();
        Resolver {
            project,
            checkout,
            anchor,
            pins,
            note_folder: Path::new(""),
            uncommitted,
            changed,
            files,
            index,
            on_disk,
        }
    }

    pub fn beside(self, note: &'a [u8]) -> Resolver<'a> {
        Resolver { note_folder: note.to_path().ok().and_then(Path::parent).unwrap_or(Path::new("")), ..self }
    }

    pub fn with_uncommitted(self, uncommitted: Vec<BString>) -> Resolver<'a> {
        Resolver { uncommitted, ..self }
    }

    /// The paths that `cited` may mean, among those that exist now or did at the anchor.
    pub fn resolve(&self, cited: &str) -> Result<Vec<BString>> {
        let spelled = Path::new(cited);
        let direct = [spelled.to_owned(), self.note_folder.join(spelled)].map(|path| self.project.relative(&path));
        let direct: Vec<BString> =
            direct.iter().flatten().map(|path| files::git_path(path)).filter(|path| !path.is_empty()).collect();
        for path in &direct {
            if self.is_on_disk(path) || self.was_there(path)? {
                return Ok(vec![path.clone()]);
            }
        }
        direct.first().filter(|_| spelled.is_relative()).map_or(Ok(Vec::new()), |suffix| self.ending_in(suffix))
    }

    /// The files and folders whose last parts are `suffix`.
    pub(super) fn ending_in(&self, suffix: &[u8]) -> Result<Vec<BString>> {
        // A hook only speaks of what went stale, so it need not list every file to place one that did not change.
        let is_hook = self.checkout.is_some_and(|checkout| checkout.walk == Walk::Short);
        if is_hook && !self.changed()?.iter().any(|path| path.contains_str(suffix)) {
            return Ok(Vec::new());
        }
        let files = self.files()?;
        Ok(self.index.get_or_init(|| Index::of(files)).ending_in(files, suffix))
    }

    /// `cited` as git would take it: `None` if it leads out of the project or through a symbolic link.
    pub(super) fn spelled(&self, cited: &str) -> Option<BString> {
        let path = self.project.relative(Path::new(cited)).filter(|path| !path.as_os_str().is_empty())?;
        (!path.ancestors().any(|part| self.project.root.join(part).is_symlink())).then(|| files::git_path(&path))
    }

    pub fn is_on_disk(&self, path: &[u8]) -> bool {
        self.type_on_disk(path).is_some()
    }

    pub(super) fn type_on_disk(&self, path: &[u8]) -> Option<FileType> {
        let look = || Some(files::entry_within(&self.project.root, &path.to_path_lossy())?.1.file_type());
        *self.on_disk.borrow_mut().entry(path.into()).or_insert_with(look)
    }

    /// Whether the note's writer could see this path.
    pub fn was_there(&self, path: &[u8]) -> Result<bool> {
        if self.pins.files.contains_key(path.as_bstr()) {
            return Ok(true);
        }
        let (Some(checkout), Some(anchor)) = (self.checkout, self.anchor) else { return Ok(false) };
        Ok(checkout.repo.entry(anchor, path)?.is_some())
    }

    /// The files that may differ between the note's time and now, sorted.
    pub(super) fn changed(&self) -> Result<&[BString]> {
        let changed = self.changed.get_or_try_init(|| {
            let edits = self.pins.work.get(&Scope::Uncommitted).into_iter().flat_map(|work| &work.files);
            let pinned = self.pins.files.keys().chain(edits.map(|change| &change.path));
            let mut changed: Vec<BString> = pinned.chain(&self.uncommitted).cloned().collect();
            if let Some((checkout, anchor)) = self.checkout.zip(self.anchor).filter(|(it, anchor)| it.head != *anchor) {
                changed.extend(checkout.repo.diff(Some(anchor), Some(checkout.head))?.into_iter().map(|it| it.path));
            }
            Ok(distinct(changed))
        });
        changed.map(Vec::as_slice)
    }

    /// Every file of then or now that git does not ignore. One that changed may be listed twice.
    pub(super) fn files(&self) -> Result<Files<'_>> {
        let root = &self.project.root;
        let relative = |entry: DirEntry| Some(files::git_path(entry.path().strip_prefix(root).ok()?));
        let walk = || {
            let entries = WalkDir::new(root).min_depth(1).into_iter().filter_entry(places::is_own);
            entries.flatten().take(MOST_WALKED).filter_map(relative).collect()
        };
        Ok(match self.checkout {
            // A command knows what is staged, and has listed the index already.
            Some(checkout) if checkout.walk == Walk::Full => [self.project.tracked_files()?, self.changed()?],
            Some(checkout) => [self.files.get_or_try_init(|| checkout.repo.files(checkout.head))?, self.changed()?],
            None => [self.files.get_or_init(walk), &[]],
        })
    }
}
