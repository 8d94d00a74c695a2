//! Follows a change through the commits after it. The last version alone cannot tell an edit from a deletion
//! beside other edits, nor a deletion from a move to another file.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use bstr::BString;

use super::hunk::{Edit, Hunk, Lines, State};
use super::sequel::Sequel;
use super::{Checkout, Fate, FileChange, Mark, Place, Tally, Work};
use crate::error::Result;
use crate::repo::Oid;

/// How many of a commit's other files are searched for lines that moved.
const MOST_DESTINATIONS: usize = 50;
/// How many commits before a change are checked for the version that someone went back to.
const EARLIER_VERSIONS: usize = 30;

/// Where one hunk's lines are, or which commit removed them.
#[derive(Clone, Default)]
struct Lineage {
    lines: Vec<Range<usize>>,
    undone_by: Option<Oid>,
    /// The commit that put other lines in their place.
    replaced_by: Option<(Oid, Sequel)>,
}

impl Checkout<'_> {
    /// How much of `work`, which the ancestor `since` had, is left at the head.
    pub fn trace(&self, work: &Work, since: Oid) -> Result<Tally> {
        Tally::over(work, |change| self.trace_file(change, since))
    }

    fn trace_file(&self, change: &FileChange, since: Oid) -> Result<Tally> {
        let head = Place::Commit(self.head);
        let mut names = vec![change.path.clone()];
        // A squash may have brought the change and a rename at once.
        let floor = self.mark(Place::Commit(since), &change.path)?.map(|_| since);
        if change.new.is_some()
            && self.mark(head, &change.path)?.is_none()
            && let Fate::Renamed(renamed) = self.fate(&change.path, head, floor)?
        {
            names.insert(0, renamed);
        }
        let last = self.states(change, head, &names[0])?;
        let plain = Tally::of_states(&change.path, &last);
        if plain.is_whole() {
            return Ok(plain);
        }
        let hunks = change.hunks(self)?;
        if hunks.is_empty() {
            let by = self.repo.last_change(self.head, &names[0], Some(since), self.walk)?;
            return Ok(Tally { undone_by: by.filter(|_| plain.undone > 0.0), ..plain });
        }
        let (mut states, mut extra) = (Vec::new(), Tally::default());
        for (index, (hunk, lineage)) in hunks.iter().zip(self.lineages(hunks, &names, since)?).enumerate() {
            let state = last.get(index).or(last.first()).copied().unwrap_or(State::Undone);
            let remover = lineage.undone_by.or(lineage.replaced_by.map(|(commit, _)| commit));
            if remover.map_or(Ok(false), |commit| self.moved(hunk, commit, &names))? {
                states.push(State::Held(1.0));
            } else if lineage.undone_by.is_some() && matches!(state, State::Undone | State::Held(0.0)) {
                extra.undone_by = extra.undone_by.or(lineage.undone_by);
                states.push(State::Undone);
            } else {
                if let Some((commit, sequel)) = lineage.replaced_by.filter(|_| state == State::Held(0.0)) {
                    *if sequel == Sequel::Replaced { &mut extra.replaced } else { &mut extra.doubtful } +=
                        1.0 / hunks.len() as f32;
                    extra.replaced_at.get_or_insert((change.path.clone(), commit));
                }
                states.push(state);
            }
        }
        let Tally { held, undone, undone_in, .. } = Tally::of_states(&change.path, &states);
        Ok(Tally { held, undone, undone_in, ..extra })
    }

    /// Whether the lines that `work` added are all missing from `commit`, with nothing like them in their place.
    /// The old lines need not be back: an amend that deletes an edited line leaves neither.
    pub fn is_cut_out(&self, work: &Work, commit: Oid) -> Result<bool> {
        let mut is_cut = false;
        for change in &work.files {
            let own = change.entries[1].map(|entry| self.lines(entry)).transpose()?.flatten();
            let (Some(own), Some(now)) = (own, self.lines_at(Place::Commit(commit), &change.path)?) else { continue };
            let edits = own.edits(&now);
            for piece in change.hunks(self)?.iter().flat_map(|hunk| &hunk.new) {
                let Some(run) = piece.find(&own) else { continue };
                // The first line of a longer piece may be only its context.
                let own_lines = run.start + usize::from(run.len() > 1)..run.end;
                let is_gone = || {
                    own.sequel(&run, &now, &edits) >= Sequel::Replaced
                        || own.sequel(&own_lines, &now, &edits) == Sequel::Cut
                };
                if piece.find(&now).is_some() || !is_gone() {
                    return Ok(false);
                }
                is_cut = true;
            }
        }
        Ok(is_cut)
    }

    fn lineages(&self, hunks: &[Hunk], names: &[BString], since: Oid) -> Result<Vec<Lineage>> {
        let paths: Vec<&[u8]> = names.iter().map(|name| name.as_slice()).collect();
        let earlier = self.earlier_marks(since, paths[paths.len() - 1])?;
        let mut lineages = vec![Lineage::default(); hunks.len()];
        let mut previous: Option<Rc<Lines>> = None;
        let mut at_version = HashMap::<Option<Oid>, Vec<Lineage>>::new();
        for commit in [since].into_iter().chain(self.repo.commits_touching(since, self.head, &paths)?) {
            let entries = paths.iter().map(|path| self.repo.entry(commit, path)).collect::<Result<Vec<_>>>()?;
            let entry = entries.into_iter().flatten().next();
            let lines = match entry {
                Some(entry) => self.lines(entry)?,
                // Between two renames the file has a name that is not known here.
                None if names.len() > 1 => None,
                None => Some(Rc::new(Lines::of(b""))),
            };
            let Some(lines) = lines else { continue };
            let before = previous.replace(lines.clone()).unwrap_or_else(|| lines.clone());
            // A version that comes back, as after the revert of a revert, has what it had before.
            let version = entry.map(|entry| entry.id);
            if let Some(known) = at_version.get(&version) {
                lineages.clone_from(known);
                continue;
            }
            let edits = before.edits(&lines);
            let goes_back = commit != since && entry.is_none_or(|entry| earlier.contains(&Mark::of(entry)));
            let is_revert = commit != since && self.repo.commit(commit)?.subject.to_lowercase().starts_with("revert");
            for (hunk, lineage) in hunks.iter().zip(&mut lineages) {
                let found: Vec<_> = hunk.new.iter().filter_map(|piece| piece.find(&lines)).collect();
                let parts = lineage.lines.iter().flat_map(|run| around_insertions(run, &edits));
                let carried: Vec<_> = parts.filter_map(|part| carry(&part, &edits)).collect();
                let touched = lineage.lines.iter().any(|run| edits.iter().any(|(old, _)| overlap(old, run)));
                let state = hunk.state_in(&lines);
                if state != State::Undone && state != State::Held(0.0) {
                    let lines = if touched && !carried.is_empty() { carried } else { found };
                    *lineage = Lineage { lines, ..Lineage::default() };
                    continue;
                }
                let sequel = lineage.lines.iter().map(|run| before.sequel(run, &lines, &edits)).min();
                let is_removed = touched && (carried.is_empty() || is_revert || sequel == Some(Sequel::Cut));
                lineage.lines = Vec::new();
                match sequel {
                    _ if state == State::Undone || goes_back || is_removed => {
                        lineage.undone_by = lineage.undone_by.or(Some(commit))
                    }
                    Some(sequel) if sequel > Sequel::Edited => lineage.replaced_by = Some((commit, sequel)),
                    _ => lineage.lines = carried,
                }
            }
            at_version.insert(version, lineages.clone());
        }
        Ok(lineages)
    }

    fn earlier_marks(&self, since: Oid, path: &[u8]) -> Result<Vec<Mark>> {
        let own = self.mark(Place::Commit(since), path)?;
        let (mut marks, mut current) = (Vec::new(), since);
        for _ in 0..EARLIER_VERSIONS {
            let Some(parent) = self.repo.first_parent(current)? else { break };
            let Ok(mark) = self.mark(Place::Commit(parent), path) else { break };
            marks.extend(mark.filter(|&mark| Some(mark) != own));
            current = parent;
        }
        Ok(marks)
    }

    /// Whether the commit that took a hunk's lines out of one file put them into another, where they still are.
    fn moved(&self, hunk: &Hunk, commit: Oid, names: &[BString]) -> Result<bool> {
        let changes = self.repo.changes(commit)?;
        let others = changes.iter().filter(|file| file.new.is_some() && !names.contains(&file.path));
        let share = |lines: Option<Rc<Lines>>| lines.map_or(0.0, |lines| hunk.share_in(&lines));
        for file in others.take(MOST_DESTINATIONS) {
            let now = share(self.lines_at(Place::Commit(self.head), &file.path)?);
            if now >= 0.5 && now > share(file.old.map_or(Ok(None), |old| self.lines(old))?) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn overlap(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start.max(b.start) < a.end.min(b.end)
}

/// Lines that are inserted into a run are other work, and must not stand for it once its own lines are gone.
fn around_insertions(run: &Range<usize>, edits: &[Edit]) -> Vec<Range<usize>> {
    let inside = edits.iter().filter(|(old, _)| old.is_empty() && run.start < old.start && old.start < run.end);
    let bounds: Vec<usize> = [run.start].into_iter().chain(inside.map(|(old, _)| old.start)).chain([run.end]).collect();
    bounds.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

/// Where a run of lines is after some edits, counting what replaced it; `None` if nothing did.
fn carry(run: &Range<usize>, edits: &[Edit]) -> Option<Range<usize>> {
    let moved = |line: usize| match edits.iter().rev().find(|(old, _)| old.start <= line) {
        Some((old, new)) if old.contains(&line) => new.clone(),
        Some((old, new)) => line - old.end + new.end..line - old.end + new.end + 1,
        None => line..line + 1,
    };
    Some(moved(run.start).start..moved(run.end.checked_sub(1)?).end).filter(|carried| !carried.is_empty())
}
