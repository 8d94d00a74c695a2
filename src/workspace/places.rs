//! Which files are handover files, and where they lie in a work tree.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use walkdir::{DirEntry, WalkDir};

use crate::config::Config;
use crate::error::{Access, Error, Result};
use crate::{files, links};

pub const FOLDER: &str = ".handoff";
pub const LATEST: &str = ".handoff/latest.md";
pub const ARCHIVE: &str = ".handoff/archive";

/// Tried after [`LATEST`], in this order. Of several files that match a `*`, the newest is the note.
pub const NOTES: [&str; 14] = [
    "HANDOVER.md",
    "docs/HANDOVER.md",
    "HANDOFF.md",
    "docs/HANDOFF.md",
    "SESSION_HANDOFF.md",
    ".handoff/HANDOFF.md",
    ".handoff/current.md",
    ".claude/HANDOFF.md",
    ".claude/handoffs/*.md",
    ".planning/.continue-here.md",
    ".planning/STATE.md",
    "交接文档.md",
    "引き継ぎ.md",
    "인수인계.md",
];
pub const PLANS: [&str; 5] =
    ["PROJECT_STATUS.md", "docs/roadmap.md", "docs/status.md", "BLUEPRINT.md", ".wiki/wiki/index.md"];

fn name_matches(pattern: &str, name: &[u8]) -> bool {
    match pattern.strip_prefix('*') {
        Some(suffix) => {
            name.len() > suffix.len() && name[name.len() - suffix.len()..].eq_ignore_ascii_case(suffix.as_bytes())
        }
        None => name.eq_ignore_ascii_case(pattern.as_bytes()),
    }
}

fn path_matches(pattern: &str, path: &[u8]) -> bool {
    let mut parts = path.split(|&byte| byte == b'/');
    pattern.split('/').all(|wanted| parts.next().is_some_and(|part| name_matches(wanted, part)))
        && parts.next().is_none()
}

/// The `.handoff` folder that holds `path`, at whatever depth.
pub fn folder_of(path: &[u8]) -> Option<&[u8]> {
    let is_folder =
        |&end: &usize| name_matches(FOLDER, path[..end].rsplit(|&byte| byte == b'/').next().unwrap_or_default());
    path.find_iter("/").find(is_folder).map(|end| &path[..end])
}

pub fn is_plan(path: &[u8]) -> bool {
    PLANS.iter().any(|plan| path_matches(plan, path))
}

pub fn is_handover(config: &Config, path: &[u8]) -> bool {
    let mut names = NOTES.into_iter().chain(PLANS).chain(config.notes.iter().map(String::as_str));
    folder_of(path).is_some() || names.any(|name| path_matches(name, path))
}

/// Whether scans cover `path`: a handover file, or one that `guard` names.
pub fn is_guarded(config: &Config, path: &[u8]) -> bool {
    is_handover(config, path) || config.guard.as_ref().is_some_and(|globs| globs.is_match(path.to_path_lossy()))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// What can be found without walking the whole tree.
    Top,
    /// Nested `.handoff` folders and `guard` globs too.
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
        let mut listings = self.listings.borrow_mut();
        let mut found = vec![PathBuf::new()];
        for wanted in pattern.split('/') {
            for folder in std::mem::take(&mut found) {
                let names = listings.entry(folder.clone()).or_insert_with(|| {
                    let entries = fs::read_dir(self.root.join(&folder)).into_iter().flatten().flatten();
                    entries.map(|entry| entry.file_name()).collect()
                });
                let matching = names.iter().filter(|name| name_matches(wanted, name.as_encoded_bytes()));
                found.extend(matching.map(|name| folder.join(name)));
            }
        }
        found.sort_by_key(|path| (path != Path::new(pattern), path.clone()));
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
                    is_guarded(config, &relative) || relative.ends_with_str(FOLDER)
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
        regular.extend(self.regular_files(regular.iter().flat_map(|note| self.pointed_to_by(note)).collect())?);
        regular.sort();
        regular.dedup();
        Ok(regular)
    }

    /// Each note in a usual place that is reached through a link or points to its text, and where it leads.
    pub fn links(&self, config: &Config) -> Result<Vec<(PathBuf, PathBuf)>> {
        let mut links = Vec::new();
        for path in [self.named_files(config), self.find(LATEST), self.find(FOLDER)].concat() {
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

    pub fn named_files(&self, config: &Config) -> Vec<PathBuf> {
        let names = config.notes.iter().map(String::as_str).chain(NOTES).chain(PLANS);
        names.flat_map(|name| self.find(name)).collect()
    }

    fn regular_files(&self, paths: Vec<PathBuf>) -> Result<Vec<PathBuf>> {
        let mut regular = Vec::new();
        for path in paths {
            let real = self.inside(&path)?.filter(|real| real.is_file());
            regular.extend(real.and_then(|real| Some(real.strip_prefix(&self.root).ok()?.to_owned())));
        }
        regular.sort();
        regular.dedup();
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn handover_files_are_known_in_any_case_and_folders_at_any_depth() {
        let known = |path: &str| is_handover(&Config::default(), path.as_bytes());
        assert!(
            ["handover.MD", "a/b/.Handoff/x/y.log", ".claude/handoffs/1.md", "Docs/ROADMAP.md"].into_iter().all(known)
        );
        assert!(!["src/HANDOVER.md", "x.handoff/a", ".handoff", ".claude/handoffs/a/b.md"].into_iter().any(known));
    }
}
