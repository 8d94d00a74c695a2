//! Finds notes and other handover files on the disk.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use bstr::{BString, ByteSlice};
use walkdir::{DirEntry, WalkDir};

use super::pattern::fits;
use super::{FOLDER, PROTOCOL_PLANS, Role, USUAL_FOLDERS};
use crate::arrange::Arrange;
use crate::error::{Access, Error, Result};
use crate::workspace::config::Config;
use crate::workspace::{files, links};

/// Outside git nothing says which files belong to the project.
const MOST_WALKED: usize = 50_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// The top `.handoff` and the usual folders.
    Top,
    /// The whole tree.
    Everywhere,
}

/// Finds files by name in any letter case, listing each folder once.
pub struct Finder {
    root: PathBuf,
    listings: RefCell<HashMap<PathBuf, Vec<OsString>>>,
}

impl Finder {
    pub fn new(root: &Path) -> Finder {
        Finder { root: root.to_owned(), listings: RefCell::default() }
    }

    /// For use after the folders may have changed.
    pub fn forget(&self) {
        self.listings.borrow_mut().clear();
    }

    /// Every path that spells `pattern`, relative to the root, the exact spelling first.
    pub fn find(&self, pattern: &str) -> Vec<PathBuf> {
        self.find_below(b"", pattern)
    }

    fn find_below(&self, folder: &[u8], pattern: &str) -> Vec<PathBuf> {
        let mut listings = self.listings.borrow_mut();
        let mut found = vec![folder.to_path_lossy().into_owned()];
        for wanted in pattern.split_terminator('/') {
            for folder in std::mem::take(&mut found) {
                let names = listings.entry(folder.clone()).or_insert_with(|| {
                    let entries = fs::read_dir(self.root.join(&folder)).into_iter().flatten().flatten();
                    entries.map(|entry| entry.file_name()).collect()
                });
                let matching = names.iter().filter(|name| fits(wanted.as_bytes(), name.as_encoded_bytes()));
                found.extend(matching.map(|name| folder.join(name)));
            }
        }
        found.arrange_by(|a, b| (a != Path::new(pattern), a).cmp(&(b != Path::new(pattern), b)));
        found
    }

    /// The regular files that scans cover, relative to the root. A link or pointer counts as its target, if that is inside.
    pub fn guarded_files(&self, config: &Config, reach: Reach) -> Result<Vec<PathBuf>> {
        let (mut paths, mut regular) = (self.named_files(config), Vec::new());
        // A walk follows no link, so a regular file that it meets needs no second look.
        let mut add = |entry: DirEntry| match entry.path().strip_prefix(&self.root) {
            Ok(relative) if entry.file_type().is_file() => regular.push(relative.to_owned()),
            _ => paths.push(entry.into_path()),
        };
        for folder in self.find(FOLDER) {
            if let Some(real) = self.inside(&folder)? {
                for entry in WalkDir::new(real) {
                    add(entry.map_err(|error| walk_error(&self.root, error))?);
                }
            }
        }
        if reach == Reach::Everywhere {
            for entry in WalkDir::new(&self.root).min_depth(1).into_iter().filter_entry(is_own) {
                let guarded = |path: &Path| {
                    let relative = files::git_path(path.strip_prefix(&self.root).unwrap_or(path));
                    super::role(config, &relative) == Some(Role::Handover) || relative.ends_with_str(FOLDER)
                };
                match entry {
                    Ok(entry) if guarded(entry.path()) => add(entry),
                    // An unreadable folder elsewhere in the tree, such as a database volume, holds no notes.
                    Err(error) if error.path().is_some_and(guarded) => return Err(walk_error(&self.root, error)),
                    _ => {}
                }
            }
        }
        regular.extend(self.regular_files(paths)?);
        regular.retain(|path| !config.ignores(&files::git_path(path)));
        regular.extend(self.regular_files(regular.iter().flat_map(|note| self.pointed_to_by(note)).collect())?);
        files::sort(&mut regular);
        Ok(regular)
    }

    /// Each note in a usual place that is reached through a link or points to its text, and where it leads.
    pub fn links(&self, config: &Config) -> Result<Vec<(PathBuf, PathBuf)>> {
        let mut links = Vec::new();
        for path in [self.named_files(config), self.find(FOLDER)].concat() {
            let Some(real) = self.inside(&path)?.and_then(|real| files::relative(&self.root, &real)) else { continue };
            let targets = self.regular_files(self.pointed_to_by(&real))?.into_iter().chain([real]);
            links.extend(targets.filter(|target| *target != path).map(|target| (path.clone(), target)));
        }
        Ok(links)
    }

    fn pointed_to_by(&self, note: &Path) -> Vec<PathBuf> {
        let path = files::git_path(note);
        let content =
            links::may_point(&path).then(|| files::read_at_most(&self.root.join(note), links::LARGEST_POINTER));
        let targets = links::of_pointer(&self.root, &path, &content.and_then(Result::ok).unwrap_or_default());
        targets.iter().map(|target| target.to_path_lossy().into_owned()).collect()
    }

    /// The handover files that are found without a walk.
    pub fn named_files(&self, config: &Config) -> Vec<PathBuf> {
        let usual = self.in_usual_folders(b"").into_iter().filter(|path| super::is_handover(config, path));
        let named = config.notes.iter().map(String::as_str).chain(PROTOCOL_PLANS.iter().copied());
        let usual = usual.map(|path| path.to_path_lossy().into_owned());
        let mut paths: Vec<PathBuf> = named.flat_map(|name| self.find(name)).chain(usual).collect();
        files::sort(&mut paths);
        paths
    }

    /// The prose files of a package, or of the root, and of the folders there in which notes usually lie.
    pub fn in_usual_folders(&self, package: &[u8]) -> Vec<BString> {
        let folders = [""].iter().chain(&*USUAL_FOLDERS).flat_map(|folder| self.find_below(package, folder));
        let files = folders.flat_map(|folder| self.find_below(&files::git_path(&folder), "*"));
        files.map(|path| files::git_path(&path)).filter(|path| super::is_prose(path)).collect()
    }

    /// The files of a project outside git.
    pub fn all_files(&self) -> Vec<BString> {
        let entries = WalkDir::new(&self.root).into_iter().filter_entry(is_own).flatten().take(MOST_WALKED);
        let files = entries.filter(|entry| !entry.file_type().is_dir());
        files.filter_map(|entry| Some(files::git_path(entry.path().strip_prefix(&self.root).ok()?))).collect()
    }

    fn regular_files(&self, paths: Vec<PathBuf>) -> Result<Vec<PathBuf>> {
        let mut regular = Vec::new();
        for path in paths {
            let real = self.inside(&path)?.filter(|real| real.is_file());
            regular.extend(real.and_then(|real| Some(real.strip_prefix(&self.root).ok()?.to_owned())));
        }
        files::sort(&mut regular);
        Ok(regular)
    }

    fn inside(&self, path: &Path) -> Result<Option<PathBuf>> {
        match files::within(&self.root, path) {
            Err(Error::OutsideProject(_)) => Ok(None),
            // A loop of links leads to no file.
            Err(_) if self.root.join(path).is_symlink() => Ok(None),
            other => other,
        }
    }
}

/// False for git's folder, other repositories, and folders that tools fill.
pub fn is_own(entry: &DirEntry) -> bool {
    let is_foreign = || {
        [".git", "node_modules"].iter().any(|name| entry.file_name() == *name)
            || [".git", "CACHEDIR.TAG", "pyvenv.cfg"].iter().any(|mark| entry.path().join(mark).exists())
    };
    entry.depth() == 0 || !entry.file_type().is_dir() || !is_foreign()
}

pub fn walk_error(root: &Path, error: walkdir::Error) -> Error {
    let path = error.path().map(|path| path.strip_prefix(root).unwrap_or(path).to_owned()).unwrap_or_default();
    let cause = error.into_io_error().unwrap_or_else(|| std::io::ErrorKind::Other.into());
    Error::Io { access: Access::Read, path, cause }
}
