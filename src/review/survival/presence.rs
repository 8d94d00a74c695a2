//! How much of a work one version of the project has, with no regard to how it came there.

use std::ops::Range;

use bstr::BString;

use super::hunk::Hunk;
use super::tally::State;
use super::text::{Grain, Probe, Text};
use super::{Checkout, Fate, FileChange, Outcome, Place, Tally, Work};
use crate::arrange::Arrange;
use crate::error::{Error, Result};
use crate::git::{Move, Oid, Relation, Walk};

/// How many changed files are searched for lines that moved.
const MOST_DESTINATIONS: usize = 200;
/// A hook keeps its budget for the work's own files, unless few others changed.
const MOST_DESTINATIONS_IN_PASSING: usize = 8;

impl Checkout<'_> {
    /// How much of `work` is at `place`. Renames and moves since `floor` are followed.
    pub fn tally(&self, work: &Work, place: Place, floor: Option<Oid>) -> Result<Tally> {
        self.each_file(work, |change| self.tally_file(change, place, floor))
    }

    pub fn tally_file(&self, change: &FileChange, place: Place, floor: Option<Oid>) -> Result<Tally> {
        let path = self.name_at(change, place, floor)?;
        let in_its_file = self.tally_at(change, place, &path, None)?;
        let Some(floor) = floor.map(Place::Commit).filter(|_| in_its_file.outcome() != Outcome::Held) else {
            return Ok(in_its_file);
        };
        let others = self.destinations(floor, place, &path)?;
        if others.is_empty() || (self.walk == Walk::Short && others.len() > MOST_DESTINATIONS_IN_PASSING) {
            return Ok(in_its_file);
        }
        match self.tally_at(change, place, &path, Some((floor, &others))) {
            Err(Error::ObjectMissing(_)) if in_its_file.outcome().is_loss() => Ok(in_its_file),
            anywhere => anywhere,
        }
    }

    /// The name that a changed file has at `place`.
    pub(super) fn name_at(&self, change: &FileChange, place: Place, floor: Option<Oid>) -> Result<BString> {
        if change.new.is_some()
            && self.mark(place, &change.path)?.is_none()
            && let Fate::Renamed(renamed) = self.fate(&change.path, place, floor)?
        {
            return Ok(renamed);
        }
        Ok(change.path.clone())
    }

    /// `others` are files that may have gained the lines since an earlier version.
    pub(super) fn tally_at(
        &self,
        change: &FileChange,
        place: Place,
        path: &[u8],
        others: Option<(Place, &[BString])>,
    ) -> Result<Tally> {
        let (mark, all) = (self.mark(place, path)?, |state| Tally::of(state, &change.path, None));
        let is_undone = mark == change.old || mark.is_none() || change.new.is_none();
        if mark == change.new {
            return Ok(all(State::Held));
        }
        if (is_undone && others.is_none()) || change.hunks(self)?.is_empty() {
            return Ok(all(if is_undone { State::Undone } else { State::Doubtful }).into_hunk());
        }
        let mut file = Tally::default();
        for hunk in change.hunks(self)? {
            let mut found = Vec::new();
            for piece in &hunk.new {
                let has_moved = |(floor, others)| self.gained((floor, place), others, &piece.probe, 1);
                found.push(self.has(place, path, &piece.probe)? || others.map_or(Ok(None), has_moved)?.is_some());
            }
            let is_undone = !found.contains(&true) && (is_undone || self.has_old_lines(hunk, place, path)?);
            let missing = if is_undone { State::Undone } else { State::Doubtful };
            found.extend(found.is_empty().then_some(!is_undone));
            let mut pieces = Tally::default();
            found.into_iter().for_each(|is_found| pieces.add(all(if is_found { State::Held } else { missing })));
            file.add(pieces.into_hunk());
        }
        Ok(file)
    }

    pub(super) fn has(&self, place: Place, path: &[u8], probe: &Probe) -> Result<bool> {
        Ok(self.text(place, path, probe.grain)?.find(probe).is_some())
    }

    pub(super) fn has_old_lines(&self, hunk: &Hunk, place: Place, path: &[u8]) -> Result<bool> {
        hunk.old.iter().try_fold(false, |found, probe| Ok(found || self.has(place, path, probe)?))
    }

    /// The other files of the same sort as `path` that changed between two versions, the likeliest first.
    /// Code that is only quoted in a document has not moved there.
    pub(super) fn destinations(&self, from: Place, to: Place, path: &[u8]) -> Result<Vec<BString>> {
        let is_alike = |other: &&BString| *other != path && Grain::all_for(other) == Grain::all_for(path);
        let mut others: Vec<BString> = self.written(from, to)?.iter().filter(is_alike).cloned().collect();
        let extension = |path: &[u8]| path.rsplit(|byte| *byte == b'.').next().map(<[u8]>::to_vec);
        let shared = |other: &[u8]| other.iter().zip(path).take_while(|(a, b)| a == b).count();
        others.arrange_by_key(|other| (extension(other) != extension(path), usize::MAX - shared(other)));
        others.truncate(MOST_DESTINATIONS);
        Ok(others)
    }

    /// The first of `paths` that has a run at least `times` more often in the second version, and where.
    pub(super) fn gained(
        &self,
        (from, to): (Place, Place),
        paths: &[BString],
        probe: &Probe,
        times: usize,
    ) -> Result<Option<(BString, Range<usize>)>> {
        for path in paths {
            let after: &Text = &*self.text(to, path, probe.grain)?;
            if let Some(run) = after.find(probe)
                && after.count(probe) >= self.text(from, path, probe.grain)?.count(probe) + times
            {
                return Ok(Some((path.clone(), run)));
            }
        }
        Ok(None)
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
                match self.tally_at(change, place, &change.path, None) {
                    Ok(tally) if tally.outcome() == Outcome::Held => continue,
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
