//! What became of the work that was uncommitted when the note was written.

use bstr::BString;

use super::Judge;
use crate::error::Result;
use crate::review::survival::{Checkout, FileChange, Place, Scope, Work};
use crate::workspace::locate::Origin;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Uncommitted {
    None,
    Present,
    Committed,
    /// `stashed` if `git stash pop` would bring it back.
    Lost {
        paths: Vec<BString>,
        stashed: bool,
    },
    Unknown,
}

impl Judge<'_> {
    /// `set_aside` tells that a hook manager has stashed the unstaged edits for the moment.
    pub fn uncommitted(&self, set_aside: bool) -> Result<Uncommitted> {
        let (Some(work), Some(checkout)) = (self.pins.work.get(&Scope::Uncommitted), self.checkout) else {
            return Ok(if self.source.note.dirty == Some(true) { Uncommitted::Unknown } else { Uncommitted::None });
        };
        let (mut present, mut committed, mut unknown, mut lost) = (false, false, self.pins.incomplete, Work::default());
        let floor = self.standing.floor;
        for change in &work.files {
            let on_disk = checkout.tally_file(change, Place::WorkTree, floor)?;
            let at_head = checkout.tally_file(change, Place::Commit(checkout.head), floor)?;
            if at_head.is_recognisable() && !on_disk.holds_more_than(&at_head) {
                committed = true;
            } else if on_disk.is_recognisable() {
                present = true;
            } else if self.was_committed(checkout, change)? {
                committed = true;
            } else if change.adds_an_empty_file(checkout.repo) {
                // Agents' sandboxes leave such placeholders for a while.
            } else if on_disk.outcome().is_loss() {
                lost.files.push(change.clone());
            } else {
                unknown = true;
            }
        }
        Ok(if !lost.files.is_empty() && !set_aside && !self.may_be_in_another_worktree(checkout)? {
            Uncommitted::Lost {
                stashed: is_stashed(checkout, &lost)?,
                paths: lost.files.into_iter().map(|file| file.path).collect(),
            }
        } else if unknown || !lost.files.is_empty() {
            Uncommitted::Unknown
        } else if present {
            Uncommitted::Present
        } else if committed {
            Uncommitted::Committed
        } else {
            Uncommitted::None
        })
    }

    /// Whether some commit since the note has the change, here or on the note's own branch.
    fn was_committed(&self, checkout: &Checkout, change: &FileChange) -> Result<bool> {
        let Some(since) = self.standing.head.or(self.standing.floor) else { return Ok(false) };
        let own_tip = self.source.branch().map(|branch| checkout.repo.branch_tip(branch)).transpose()?.flatten();
        let work = Work { files: vec![change.clone()] };
        for tip in [Some(checkout.head), own_tip].into_iter().flatten() {
            let Some(relation) = checkout.repo.relate(since, tip, checkout.walk)? else { continue };
            let at_tip = checkout.tally(&work, Place::Commit(tip), Some(since))?;
            if at_tip.is_recognisable() || checkout.first_holding(&work, &relation)?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Uncommitted work stays in the worktree where the note was written, for as long as that has the note.
    fn may_be_in_another_worktree(&self, checkout: &Checkout) -> Result<bool> {
        if !matches!(self.source.origin, Origin::Kept | Origin::OtherWorktree) || checkout.repo.root().is_none() {
            // A committed note may have been written in another clone.
            return self.source.is_committed(self.project);
        }
        Ok(crate::workspace::locate::in_other_worktrees(self.project)?
            .iter()
            .any(|(_, other)| other.digest == self.source.digest))
    }
}

fn is_stashed(checkout: &Checkout, lost: &Work) -> Result<bool> {
    let parts = checkout.repo.stashed()?;
    let holds = |change: &FileChange| {
        parts.iter().any(|&part| {
            checkout.tally_file(change, Place::Commit(part), Some(part)).is_ok_and(|tally| !tally.holds_nothing())
        })
    };
    Ok(lost.files.iter().all(holds))
}
