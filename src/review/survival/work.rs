//! A piece of work as the changes that it made to files.

use std::rc::Rc;

use bstr::BString;
use once_cell::unsync::OnceCell;

use super::hunk::Hunk;
use super::tally::State;
use super::text::{Grain, Probe, Text};
use super::{Checkout, Outcome, Tally};
use crate::error::{Error, Result};
use crate::git::{Entry, FileDiff, Repo};

/// Tells one content of a file from another: 40 bits of its blob id, the last replaced by "is executable".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mark(pub(super) u64);

impl Mark {
    pub fn of(entry: Entry) -> Mark {
        let prefix = entry.id.as_bytes().iter().take(5).fold(0, |number, &byte| number << 8 | u64::from(byte));
        Mark(prefix & !1 | u64::from(entry.mode == 0o100_755))
    }
}

#[derive(Clone, Debug)]
pub struct FileChange {
    pub path: BString,
    /// `None` where there is no such file.
    pub old: Option<Mark>,
    pub new: Option<Mark>,
    /// Where the hunks come from when they are first needed; a pin brings its own.
    entries: [Option<Entry>; 2],
    pub(super) hunks: OnceCell<Vec<Hunk>>,
    /// For a pin: each probe of its hunks, and the same one in [`Grain::Lines`].
    pub(super) in_lines: Vec<(Probe, Probe)>,
}

impl FileChange {
    pub(super) fn pinned(path: BString, [old, new]: [Option<Mark>; 2], hunks: Vec<Hunk>) -> FileChange {
        FileChange { path, old, new, entries: [None, None], hunks: OnceCell::with_value(hunks), in_lines: Vec::new() }
    }

    pub fn adds_an_empty_file(&self, repo: &Repo) -> bool {
        self.old.is_none() && self.new == repo.blob_id(b"").map(|id| Mark::of(Entry { mode: 0, id }))
    }

    /// None for a binary, huge or deleted file, which only its mark can vouch for.
    pub(super) fn hunks(&self, checkout: &Checkout) -> Result<&[Hunk]> {
        let text = |side: usize, grain| checkout.text_of(self.entries[side], &self.path, grain);
        let hunks = self.hunks.get_or_try_init(|| match self.new {
            None => Ok(Vec::new()),
            Some(_) => hunks(&self.path, |grain| Ok([text(0, grain)?, text(1, grain)?])),
        });
        hunks.map(Vec::as_slice)
    }

    /// Whether it changed only comments or layout. A pin cannot tell.
    fn is_cosmetic(&self, checkout: &Checkout) -> bool {
        let first = self.hunks(checkout).unwrap_or_default().first().filter(|_| self.entries[1].is_some());
        let probe = first.and_then(|hunk| hunk.new.first().map(|piece| &piece.probe).or(hunk.old.first()));
        probe.is_some_and(|probe| Some(&probe.grain) != Grain::all_for(&self.path).first())
    }
}

/// The hunks between two versions of a file, in the first grain that shows any.
pub(super) fn hunks(path: &[u8], sides: impl Fn(Grain) -> Result<[Rc<Text>; 2]>) -> Result<Vec<Hunk>> {
    for &grain in Grain::all_for(path) {
        let [old, new] = sides(grain)?;
        let hunks = if old.is_opaque || new.is_opaque { break } else { Hunk::all(&old, &new) };
        if !hunks.is_empty() {
            return Ok(hunks);
        }
    }
    Ok(Vec::new())
}

#[derive(Clone, Debug, Default)]
pub struct Work {
    pub files: Vec<FileChange>,
}

impl Work {
    pub fn of(diffs: impl IntoIterator<Item = FileDiff>) -> Work {
        let change = |FileDiff { path, old, new }| FileChange {
            path,
            old: old.map(Mark::of),
            new: new.map(Mark::of),
            entries: [old, new],
            hunks: OnceCell::new(),
            in_lines: Vec::new(),
        };
        Work { files: diffs.into_iter().map(change).collect() }
    }
}

impl Checkout<'_> {
    pub(super) fn each_file(&self, work: &Work, mut judge: impl FnMut(&FileChange) -> Result<Tally>) -> Result<Tally> {
        let mut sum = Tally::default();
        for change in &work.files {
            let file = match judge(change) {
                Err(Error::ObjectMissing(_)) => Tally::of(State::Unseen, &change.path, None),
                other => other?,
            };
            // What a formatter or a comment did beside the real change is no part of it.
            let is_beside_the_point = file.outcome() != Outcome::Held
                && work.files.len() > 1
                && change.is_cosmetic(self)
                && work.files.iter().any(|other| !other.is_cosmetic(self));
            if !is_beside_the_point {
                sum.add(file.into_file());
            }
        }
        Ok(sum)
    }
}
