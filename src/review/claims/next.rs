//! Whether the note's next action can still be taken.

use bstr::{BString, ByteSlice};

use super::path::Whereabouts;
use super::{Claim, Judge, Kind, Reason, Ruling, Verdict, unknown_if_missing, worst};
use crate::error::Result;
use crate::evidence::Place;
use crate::files;
use crate::note::{self, Citation, Item};

impl Judge<'_> {
    pub(super) fn next(&self, item: &Item) -> Result<Claim> {
        let (mut rulings, mut paths) = (Vec::new(), Vec::new());
        rulings.extend(self.standing.freshness.lacks_work().then_some((Verdict::Stale, Reason::LacksWork)));
        for citation in note::citations(&item.text) {
            let ruling = match &citation {
                Citation::Branch { name } => self.branch_ahead(name),
                Citation::Path { path, .. } if self.is_known_branch(path) => self.branch_ahead(path),
                Citation::Path { path, .. } | Citation::Test { path, .. } => self.file_ahead(path, &mut paths),
                Citation::Commit { .. } => Ok(None),
            };
            rulings.extend(unknown_if_missing(ruling)?);
        }
        rulings.extend(note::waits_on_outside(&item.text).then_some((Verdict::Unknown, Reason::WaitsOnOthers)));
        Ok(Claim {
            paths,
            ..Claim::new(Kind::Next, item, worst(rulings).unwrap_or((Verdict::Verified, Reason::NothingChanged)))
        })
    }

    /// A file that never existed is one to create, and gets no ruling.
    fn file_ahead(&self, cited: &str, paths: &mut Vec<BString>) -> Result<Option<Ruling>> {
        let Ok([path]) = <[BString; 1]>::try_from(self.resolver.resolve(cited)?) else { return Ok(None) };
        Ok(match self.whereabouts(&path)? {
            Whereabouts::NeverThere => None,
            Whereabouts::Gone(reason) => Some((Verdict::Stale, reason)),
            Whereabouts::At(now) => {
                paths.push(now.clone());
                if self.changed_since_the_note(&path, &now)? {
                    Some((Verdict::Unknown, Reason::ChangedSince(now)))
                } else {
                    (now != path).then_some((Verdict::Verified, Reason::Renamed { from: path, to: now }))
                }
            }
        })
    }

    fn changed_since_the_note(&self, path: &BString, now: &BString) -> Result<bool> {
        let on_disk = files::entry_within(&self.project.root, &now.to_path_lossy()).map(|(_, metadata)| metadata);
        if *now == self.source.path || on_disk.as_ref().is_some_and(|metadata| metadata.is_dir()) {
            return Ok(false);
        }
        let modified = on_disk.and_then(|metadata| metadata.modified().ok());
        let is_newer = modified > Some(self.source.modified);
        let Some(checkout) = self.checkout else { return Ok(is_newer) };
        let current = checkout.mark(Place::WorkTree, now)?;
        if let Some(&pinned) = self.pins.files.get(path) {
            return Ok(if pinned.is_some() { current != pinned } else { is_newer });
        }
        let committed = checkout.mark(Place::Commit(checkout.head), now)?;
        let then = self.standing.anchor.map(|anchor| checkout.mark(Place::Commit(anchor), path)).transpose()?;
        // Edits that are older than the note are those that its writer left, whether or not they are committed now.
        Ok(match then {
            Some(then) if then != committed => current != then,
            _ => current != committed && modified >= Some(self.source.modified),
        })
    }

    /// A name such as `fix/login` reads like a path.
    fn is_known_branch(&self, name: &str) -> bool {
        self.pins.branches.iter().any(|pinned| pinned == name)
            || (self.source.branch() == Some(name) && name.contains('/'))
    }

    fn branch_ahead(&self, name: &str) -> Result<Option<Ruling>> {
        let Some(repo) = self.checkout.map(|checkout| checkout.repo) else { return Ok(None) };
        if repo.has_branch_anywhere(name)? {
            return Ok(None);
        }
        let deleted = Some((Verdict::Stale, Reason::BranchDeleted(name.to_owned())));
        Ok(if self.source.is_committed(self.project)? {
            // A clone need not have the branches that the writer had.
            Some((Verdict::Unknown, Reason::BranchNotHere(name.to_owned())))
        } else if self.source.note.pins.is_empty() || self.is_known_branch(name) {
            deleted
        } else {
            None
        })
    }
}
