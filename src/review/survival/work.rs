//! A piece of work as the changes that it made to files, and how much of it some version still has.

use std::rc::Rc;

use bstr::BString;
use once_cell::unsync::OnceCell;

use super::hunk::{Hunk, Lines, State};
use super::{Checkout, Fate, Place};
use crate::error::{Error, Result};
use crate::repo::{Entry, FileDiff, Move, Oid, Relation};

const MOST_HUNKS: usize = 64;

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
    pub(super) entries: [Option<Entry>; 2],
    pub(super) hunks: OnceCell<Vec<Hunk>>,
}

impl FileChange {
    /// None for a binary, huge or deleted file, which only its mark can vouch for.
    pub(super) fn hunks(&self, checkout: &Checkout) -> Result<&[Hunk]> {
        let read =
            |entry: Option<Entry>| entry.map_or(Ok(Some(Rc::new(Lines::of(b"")))), |entry| checkout.lines(entry));
        let hunks = self.hunks.get_or_try_init(|| match self.entries {
            [_, None] => Ok::<_, Error>(Vec::new()),
            [old, new] => {
                Ok(read(old)?.zip(read(new)?).map_or(Vec::new(), |(old, new)| Hunk::all(&old, &new, MOST_HUNKS)))
            }
        });
        hunks.map(Vec::as_slice)
    }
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
        };
        Work { files: diffs.into_iter().map(change).collect() }
    }
}

/// Shares of a piece of work, from 0 to 1. What is neither held nor undone was edited, or is `unseen`.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub held: f32,
    pub undone: f32,
    /// Whether a partial clone lacks objects that were needed.
    pub unseen: bool,
    /// The first file in which something is undone.
    pub undone_in: Option<BString>,
    pub undone_by: Option<Oid>,
    /// Of what was edited: the shares that unrelated lines, or barely related ones, have taken the place of.
    pub replaced: f32,
    pub doubtful: f32,
    /// The first file and commit in which they did.
    pub replaced_at: Option<(BString, Oid)>,
}

impl Tally {
    pub fn is_whole(&self) -> bool {
        self.held > 0.9999
    }

    /// As after a squash merge with a few corrections from review.
    pub fn is_nearly_whole(&self) -> bool {
        self.held > 0.66 && self.undone == 0.0
    }

    pub fn is_mostly_undone(&self) -> bool {
        self.undone > 0.499 && self.undone > self.held + 0.001
    }

    pub(super) fn of_states(path: &BString, states: &[State]) -> Tally {
        let mut tally = Tally::default();
        for state in states {
            match state {
                State::Held(share) => tally.held += share / states.len() as f32,
                State::Undone => tally.undone += 1.0 / states.len() as f32,
            }
        }
        Tally { undone_in: (tally.undone > 0.0).then(|| path.clone()), ..tally }
    }

    /// Each file weighs the same.
    pub(super) fn over(work: &Work, mut judge: impl FnMut(&FileChange) -> Result<Tally>) -> Result<Tally> {
        let mut sum = Tally::default();
        for change in &work.files {
            let file = match judge(change) {
                Err(Error::ObjectMissing(_)) => Tally { unseen: true, ..Tally::default() },
                other => other?,
            };
            sum = Tally {
                held: sum.held + file.held,
                undone: sum.undone + file.undone,
                unseen: sum.unseen || file.unseen,
                undone_in: sum.undone_in.or(file.undone_in),
                undone_by: sum.undone_by.or(file.undone_by),
                replaced: sum.replaced + file.replaced / work.files.len() as f32,
                doubtful: sum.doubtful + file.doubtful / work.files.len() as f32,
                replaced_at: sum.replaced_at.or(file.replaced_at),
            };
        }
        let files = work.files.len() as f32;
        Ok(if work.files.is_empty() {
            Tally { held: 1.0, ..sum }
        } else {
            Tally { held: sum.held / files, undone: sum.undone / files, ..sum }
        })
    }
}

impl Checkout<'_> {
    /// How much of `work` is at `place`. Renames since `floor` are followed.
    pub fn tally(&self, work: &Work, place: Place, floor: Option<Oid>) -> Result<Tally> {
        Tally::over(work, |change| self.tally_file(change, place, floor))
    }

    pub fn tally_file(&self, change: &FileChange, place: Place, floor: Option<Oid>) -> Result<Tally> {
        let mut path = change.path.clone();
        if change.new.is_some()
            && self.mark(place, &path)?.is_none()
            && let Fate::Renamed(renamed) = self.fate(&path, place, floor)?
        {
            path = renamed;
        }
        Ok(Tally::of_states(&change.path, &self.states(change, place, &path)?))
    }

    /// One state for each hunk, or one for the file as a whole.
    pub(super) fn states(&self, change: &FileChange, place: Place, path: &[u8]) -> Result<Vec<State>> {
        let mark = self.mark(place, path)?;
        if mark == change.new {
            return Ok(vec![State::Held(1.0)]);
        }
        if mark == change.old || mark.is_none() || change.new.is_none() {
            return Ok(vec![State::Undone]);
        }
        Ok(match (change.hunks(self)?, self.lines_at(place, path)?) {
            ([], _) | (_, None) => vec![State::Held(0.0)],
            (hunks, Some(lines)) => hunks.iter().map(|hunk| hunk.state_in(&lines)).collect(),
        })
    }

    /// The oldest of the commits that the checkout gained which has all of `work`, whatever happened afterwards.
    pub fn first_holding(&self, work: &Work, relation: &Relation) -> Result<Option<Oid>> {
        // One file that is checked first, and once for each of its versions, rules out nearly every commit.
        let mut witness = 0;
        let mut refuted = None;
        for &commit in relation.newer.iter().rev() {
            let place = Place::Commit(commit);
            let Some(change) = work.files.get(witness) else { break };
            if refuted == Some(self.mark(place, &change.path)?) {
                continue;
            }
            let mut lacking = None;
            for (index, change) in work.files.iter().enumerate().cycle().skip(witness).take(work.files.len()) {
                match self.states(change, place, &change.path) {
                    Ok(states) if states.iter().all(|state| *state == State::Held(1.0)) => continue,
                    Ok(_) | Err(Error::ObjectMissing(_)) => lacking = Some((index, self.mark(place, &change.path)?)),
                    Err(error) => return Err(error),
                }
                break;
            }
            match lacking {
                Some((index, mark)) => (witness, refuted) = (index, Some(mark)),
                None => return Ok(Some(commit)),
            }
        }
        Ok(None)
    }

    /// The copy of `commit` that an amend, rebase or cherry-pick made: these keep the author's line as it was.
    pub fn twin(&self, commit: Oid, relation: &Relation) -> Result<Option<Oid>> {
        let original = self.repo.commit(commit)?;
        let mut twins = Vec::new();
        for &id in &relation.newer {
            let other = self.repo.commit(id)?;
            // Within one second all of an author's commits have the same line, and only the reflog knows an amend.
            let is_amend = || {
                other.parents == original.parents
                    && self
                        .repo
                        .reflog(None)
                        .is_ok_and(|log| log.iter().any(|entry| entry.id == id && entry.cause == Move::Amend))
            };
            if other.author == original.author && (other.committed > other.authored || is_amend()) {
                twins.push((other.subject != original.subject, id));
            }
        }
        Ok(twins.into_iter().min_by_key(|(reworded, _)| *reworded).map(|(_, id)| id))
    }
}
