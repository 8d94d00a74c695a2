//! Turns a path as a note spells it into the project's files: whole, relative to the note, or by its last parts.

use std::collections::HashMap;
use std::path::Path;

use bstr::{BString, ByteSlice};
use once_cell::unsync::OnceCell;
use walkdir::WalkDir;

use crate::error::Result;
use crate::evidence::{Checkout, Pins};
use crate::project::Project;
use crate::repo::{Oid, Walk};
use crate::{files, handover};

/// Outside git there is no list of files, so the folder is walked, up to this many entries.
const MOST_WALKED: usize = 50_000;

/// Files and folders by their last part.
#[derive(Default)]
struct Names(HashMap<BString, Vec<BString>>);

impl Names {
    fn of(files: impl IntoIterator<Item = BString>) -> Names {
        let mut names = Names::default();
        let mut folders = std::collections::HashSet::new();
        for file in files {
            for end in file.rfind_iter("/") {
                if folders.contains(file[..end].as_bstr()) {
                    break;
                }
                folders.insert(BString::from(&file[..end]));
            }
            names.0.entry(last_part(&file).into()).or_default().push(file);
        }
        for folder in folders {
            names.0.entry(last_part(&folder).into()).or_default().push(folder);
        }
        names
    }

    fn ending_in(&self, suffix: &[u8]) -> Vec<BString> {
        let ends =
            |path: &&BString| path.strip_suffix(suffix).is_some_and(|rest| rest.is_empty() || rest.ends_with(b"/"));
        let mut paths: Vec<_> =
            self.0.get(last_part(suffix).as_bstr()).into_iter().flatten().filter(ends).cloned().collect();
        paths.sort();
        paths.dedup();
        paths
    }
}

fn last_part(path: &[u8]) -> &[u8] {
    path.rsplit_str("/").next().unwrap_or(path)
}

pub struct Resolver<'a> {
    project: &'a Project,
    checkout: Option<&'a Checkout<'a>>,
    anchor: Option<Oid>,
    pins: &'a Pins,
    note_folder: &'a Path,
    /// Uncommitted files, where the status is known.
    uncommitted: Vec<BString>,
    changed: OnceCell<Vec<BString>>,
    all: OnceCell<Names>,
}

impl<'a> Resolver<'a> {
    pub fn new(
        project: &'a Project,
        checkout: Option<&'a Checkout<'a>>,
        anchor: Option<Oid>,
        pins: &'a Pins,
    ) -> Resolver<'a> {
        let (uncommitted, changed, all) = Default::default();
        Resolver { project, checkout, anchor, pins, note_folder: Path::new(""), uncommitted, changed, all }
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
        let Some(suffix) = direct.first().filter(|_| spelled.is_relative()) else { return Ok(Vec::new()) };
        // A hook only speaks of what went stale, so it need not list every file to place one that did not change.
        if self.checkout.is_some_and(|checkout| checkout.walk == Walk::Short) {
            let may_be_meant = |path: &BString| path.contains_str(suffix);
            if !self.changed()?.iter().any(may_be_meant) {
                return Ok(Vec::new());
            }
        }
        Ok(self.all.get_or_try_init(|| self.list_all())?.ending_in(suffix))
    }

    pub fn is_on_disk(&self, path: &[u8]) -> bool {
        files::entry_within(&self.project.root, &path.to_path_lossy()).is_some()
    }

    /// Whether the note's writer could see this path.
    pub fn was_there(&self, path: &[u8]) -> Result<bool> {
        if self.pins.files.contains_key(path.as_bstr()) {
            return Ok(true);
        }
        let (Some(checkout), Some(anchor)) = (self.checkout, self.anchor) else { return Ok(false) };
        Ok(checkout.repo.entry(anchor, path)?.is_some())
    }

    fn changed(&self) -> Result<&Vec<BString>> {
        self.changed.get_or_try_init(|| {
            let mut changed: Vec<BString> = self.pins.files.keys().cloned().collect();
            if let (Some(checkout), Some(anchor)) = (self.checkout, self.anchor) {
                changed
                    .extend(checkout.repo.diff(Some(anchor), Some(checkout.head))?.into_iter().map(|file| file.path));
            }
            Ok(changed)
        })
    }

    fn list_all(&self) -> Result<Names> {
        let root = &self.project.root;
        let Some(checkout) = self.checkout else {
            let entries =
                WalkDir::new(root).min_depth(1).into_iter().filter_entry(handover::is_own).flatten().take(MOST_WALKED);
            return Ok(Names::of(
                entries.filter_map(|entry| Some(files::git_path(entry.path().strip_prefix(root).ok()?))),
            ));
        };
        let others = self.changed()?.iter().chain(&self.uncommitted).cloned();
        Ok(Names::of(checkout.repo.files(checkout.head)?.into_iter().chain(others)))
    }
}
