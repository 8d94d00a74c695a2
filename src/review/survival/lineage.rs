//! Follows each line of a work to where it is now, through the commits that moved or edited it.
//!
//! A line counts as there only if it, or what it was edited into, is found in the last version. History is read only
//! for a line that is not, and then by bisection, so the cost hardly grows with the number of commits.

use std::ops::Range;

use bstr::BString;

use super::aftermath::Line;
use super::hunk::{Hunk, Piece};
use super::tally::State;
use super::{Checkout, FileChange, Outcome, Place, Tally, Work};
use crate::error::{Error, Result};
use crate::git::{Ancestry, Oid, Walk};

/// A line that was moved or edited more often than this is no longer the commit's.
const MOST_STEPS: usize = 16;
/// Reading more files than this from disk for one commit would make a hook slow.
const MOST_FILES_ON_DISK: usize = 100;

/// Where a line goes on, or what became of it.
type Next = std::result::Result<(BString, Range<usize>), State>;

impl Checkout<'_> {
    /// What is left of `work` in the work tree. `route` leads from a commit that has it whole to the head.
    pub fn follow(&self, work: &Work, route: &[Oid]) -> Result<Tally> {
        let mut route: Vec<Place> = route.iter().copied().map(Place::Commit).collect();
        route.push(Place::WorkTree);
        let mut files = 0;
        self.each_file(work, |change| {
            files += 1;
            self.follow_file(change, &route[..route.len() - usize::from(files > MOST_FILES_ON_DISK)])
        })
    }

    fn follow_file(&self, change: &FileChange, route: &[Place]) -> Result<Tally> {
        let is_untouched = |place| Ok::<_, Error>(self.mark(place, &change.path)? == change.new);
        if is_untouched(Place::Commit(self.head))? && route.last().map_or(Ok(true), |last| is_untouched(*last))? {
            return Ok(Tally::of(State::Held, &change.path, None));
        }
        let hunks = change.hunks(self)?;
        if hunks.is_empty() {
            return self.follow_absence(change, route, |place, path| {
                Ok(self.tally_at(change, place, path, None)?.outcome() == Outcome::Undone)
            });
        }
        let mut file = Tally::default();
        for hunk in hunks {
            let mut pieces = Tally::default();
            for piece in &hunk.new {
                let (state, by) = self.follow_piece(piece, hunk, &change.path, route)?;
                pieces.add(Tally::of(state, &change.path, by));
            }
            if hunk.new.is_empty() {
                pieces = self.follow_absence(change, route, |place, path| self.has_old_lines(hunk, place, path))?;
            }
            file.add(pieces.into_hunk());
        }
        Ok(file)
    }

    /// For what leaves no lines to follow, a deletion or a binary file: it holds until it is undone.
    fn follow_absence(
        &self,
        change: &FileChange,
        route: &[Place],
        is_undone: impl Fn(Place, &[u8]) -> Result<bool>,
    ) -> Result<Tally> {
        let floor = route.first().and_then(|first| first.commit());
        let holds = |place| Ok(!is_undone(place, &self.name_at(change, place, floor)?)?);
        for end in ends(route) {
            if !holds(route[end])? {
                let gone = bisect(route, 0..end, holds)?;
                let by = self.culprit((route[gone.saturating_sub(1)], route[gone]), holds)?;
                return Ok(Tally::of(State::Undone, &change.path, Some(by)).into_hunk());
            }
        }
        let is_exact = change.new.is_none() || !change.hunks(self)?.is_empty();
        Ok(Tally::of(if is_exact { State::Held } else { State::Edited }, &change.path, None))
    }

    fn follow_piece(
        &self,
        piece: &Piece,
        hunk: &Hunk,
        path: &BString,
        route: &[Place],
    ) -> Result<(State, Option<Place>)> {
        let (mut piece, mut path, mut state) = (piece.clone(), path.clone(), State::Held);
        let (grain, mut at, mut steps) = (piece.probe.grain, 0, 0);
        for end in ends(route) {
            while !self.has(route[end], &path, &piece.probe)? {
                let gone = bisect(route, at..end, |place| self.has(place, &path, &piece.probe))?;
                let (before, after) = (route[gone.saturating_sub(1)], route[gone]);
                let text = self.text(before, &path, grain)?;
                steps += 1;
                let Some(run) = piece.line_in(&text).filter(|_| steps <= MOST_STEPS) else {
                    return Ok((State::Doubtful, Some(after)));
                };
                let line = Line::new(&text, run.clone(), &piece.own);
                let mut next = self.next(&line, &piece, hunk, &path, (before, after))?.map(|found| (found, gone));
                if let Err(lost) = next {
                    let places = [route[at], after, route[end]];
                    next = self.pasted(&line, hunk, &path, places, lost)?.map(|found| (found, end));
                }
                let ((next_path, next_run), found_at) = match next {
                    Ok(found) => found,
                    Err(lost) => {
                        let by = self.culprit((before, after), |place| self.has(place, &path, &piece.probe))?;
                        return Ok((lost, Some(by)));
                    }
                };
                at = found_at;
                let next = self.text(route[at], &next_path, grain)?;
                if next.run(&next_run) != text.run(&run) {
                    state = State::Edited;
                }
                (piece, path) = (Piece::at(&next, &next_run, piece.own), next_path);
            }
            at = end;
        }
        Ok((state, None))
    }

    /// A line may be pasted in another commit than the one that cut it. Since somebody else may also have written the
    /// same line, it counts in another file only together with most of its hunk.
    fn pasted(
        &self,
        line: &Line,
        hunk: &Hunk,
        path: &BString,
        [start, cut, end]: [Place; 3],
        lost: State,
    ) -> Result<Next> {
        if !line.is_unmistakable() {
            return Ok(Err(lost));
        }
        if let Some(returned) = self.gained((cut, end), std::slice::from_ref(path), &line.probe, 1)? {
            return Ok(Ok(returned));
        }
        let others = self.destinations(start, end, path)?;
        let Some((other, run)) = self.gained((start, end), &others, &line.probe, 1)? else { return Ok(Err(lost)) };
        let text = self.text(end, &other, line.probe.grain)?;
        Ok(match hunk.new.iter().filter(|piece| text.find(&piece.probe).is_some()).count() {
            _ if hunk.new.len() == 1 => Err(State::Doubtful),
            found if found * 2 > hunk.new.len() => Ok((other, run)),
            _ => Err(lost),
        })
    }

    /// Who lost something in one step. A merge only brought the loss if the branch that it merged had the thing once.
    fn culprit(&self, (before, after): (Place, Place), has: impl Fn(Place) -> Result<bool>) -> Result<Place> {
        let (Some(before), Some(merge)) = (before.commit(), after.commit()) else { return Ok(after) };
        let side = match self.repo.commit(merge)?.parents[..] {
            [first, side] if first == before && !has(Place::Commit(side))? => side,
            _ => return Ok(after),
        };
        let Some(fork) = self.repo.relate(before, side, Walk::Short)?.and_then(|it| it.base) else { return Ok(after) };
        let route = Ancestry::of(side, Walk::Short).route(self.repo, fork, i64::MIN)?.unwrap_or_default();
        let route: Vec<Place> = route.into_iter().map(Place::Commit).collect();
        if route.is_empty() || !has(Place::Commit(fork))? {
            return Ok(after);
        }
        Ok(route[bisect(&route, 0..route.len() - 1, has)?])
    }

    /// What one step did to a line: it stayed, moved or was edited, or else it is lost.
    fn next(&self, line: &Line, piece: &Piece, hunk: &Hunk, path: &BString, step: (Place, Place)) -> Result<Next> {
        let ((before, after), grain) = (step, piece.probe.grain);
        let new_path = self.renamed_in(step, path)?;
        let (old, new) = (self.text(before, path, grain)?, self.text(after, &new_path, grain)?);
        let in_place = line.in_place(&new, &self.edits(&old, &new));
        let is_unchanged = in_place.as_ref().is_ok_and(|run| new.probe(run) == line.probe);
        let is_reverted =
            !is_unchanged && self.has_old_lines(hunk, after, &new_path)? && !self.has_old_lines(hunk, before, path)?;
        let is_edited_back = is_reverted && in_place.is_ok();
        let lost = match in_place {
            Ok(run) if !is_reverted => return Ok(Ok((new_path, run))),
            Err(lost) if !is_reverted => lost,
            _ => State::Undone,
        };

        let others = self.destinations(before, after, &new_path)?;
        let times = old.count(&line.probe).saturating_sub(new.count(&line.probe)).max(1);
        if line.is_telling()
            && let Some(moved) = self.gained(step, &others, &line.probe, times)?
        {
            return Ok(Ok(moved));
        }
        if let Some((path, run)) = self.gained(step, &others, &piece.probe, 1)? {
            return Ok(Ok((path, run.start + piece.line.start..run.start + piece.line.end)));
        }
        if line.name().is_some() && !is_edited_back {
            for other in [&new_path].into_iter().chain(&others) {
                if let Some(run) = line.edited_copy(&*self.text(after, other, grain)?)
                    && (*other == new_path
                        || (line.edited_copy(&*self.text(before, other, grain)?).is_none()
                            && !self.has_old_lines(hunk, after, other)?))
                {
                    return Ok(Ok((other.clone(), run)));
                }
            }
        }
        Ok(Err(lost))
    }
}

/// The head, then the work tree: what only uncommitted edits bring back is not in this history.
fn ends(route: &[Place]) -> Range<usize> {
    route.len().saturating_sub(1 + usize::from(route.last() == Some(&Place::WorkTree)))..route.len()
}

/// A place that lacks something, right after one that has it. The start of `span` has it, and its end does not.
fn bisect(route: &[Place], mut span: Range<usize>, has: impl Fn(Place) -> Result<bool>) -> Result<usize> {
    while span.len() > 1 {
        let middle = span.start + span.len() / 2;
        span = if has(route[middle])? { middle..span.end } else { span.start..middle };
    }
    Ok(span.end)
}
