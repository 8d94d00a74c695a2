//! Every branch's and worktree's note at a glance.

use std::path::PathBuf;

use crate::arrange::Arrange;
use crate::error::Result;
use crate::git::{Oid, Repo, Walk};
use crate::review::freshness::{Comparison, Freshness};
use crate::review::survival::{Checkout, Pins, Place};
use crate::workspace::locate::{self, Origin, Source};
use crate::workspace::project::Project;
use crate::workspace::store::{Remark, Store};

pub struct Listed {
    pub source: Source,
    /// The worktree whose `.handoff/` holds the note; `None` for a kept copy.
    pub worktree: Option<PathBuf>,
    /// Against the note's own branch or, if that is gone, against this checkout.
    pub freshness: Freshness,
    pub branch_is_gone: bool,
    pub dismissed: bool,
}

/// Newest first.
pub fn list(project: &Project) -> Result<Vec<Listed>> {
    let here = locate::find(project, Walk::Full)?.filter(|source| source.origin == Origin::Handover);
    let here = here.map_or_else(|| locate::latest(project), |source| Ok(Some(source)))?;
    let mut notes: Vec<_> = here.into_iter().map(|source| (Some(project.root.clone()), source, false)).collect();
    let Some(repo) = &project.repo else {
        let listed = |(worktree, source, _)| Listed {
            source,
            worktree,
            freshness: Freshness::Unanchored,
            branch_is_gone: false,
            dismissed: false,
        };
        return Ok(notes.into_iter().map(listed).collect());
    };
    let store = Store::of(repo);
    let others = locate::in_other_worktrees(project)?.into_iter().map(|(root, source)| Ok((Some(root), source, false)));
    let kept = store.newest_of_each_branch()?.into_iter().map(|kept| {
        let name_is_reused = store.is_of_earlier_branch(&kept)?;
        Ok((None, Source::of_kept(project, kept)?, name_is_reused))
    });
    for note in others.chain(kept).collect::<Result<Vec<_>>>()? {
        let stands_for = |(_, other, _): &(_, Source, _)| {
            other.digest == note.1.digest
                || (note.0.is_none() && other.branch() == note.1.branch() && other.modified >= note.1.modified)
        };
        if !notes.iter().any(stands_for) {
            notes.push(note);
        }
    }
    let mut listed = Vec::new();
    for (worktree, source, name_is_reused) in notes {
        let tip = source.branch().map(|branch| tip_of(repo, branch)).transpose()?.flatten().filter(|_| !name_is_reused);
        let branch = if tip.is_some() { source.branch() } else { project.branch() };
        let freshness = match tip.or(repo.head().commit) {
            Some(head) => {
                let (checkout, pins) = (Checkout::new(repo, head, Walk::Short), Pins::parse(&source.note.pins));
                let latest = Place::Commit(head);
                Comparison { project, checkout: &checkout, branch, source: &source, pins: &pins, latest }
                    .standing()?
                    .freshness
            }
            None => Freshness::Unanchored,
        };
        let branch_is_gone = source.branch().is_some() && tip.is_none() && repo.head().commit.is_some();
        listed.push(Listed {
            dismissed: store.has(Remark::Dismissed, &source.digest),
            source,
            worktree,
            freshness,
            branch_is_gone,
        });
    }
    listed.arrange_by_key(|listed| std::cmp::Reverse(listed.source.modified));
    Ok(listed)
}

/// A note from `sync` may be for a branch that only a remote has.
fn tip_of(repo: &Repo, branch: &str) -> Result<Option<Oid>> {
    match repo.branch_tip(branch)? {
        None if Store::of(repo).newest(Some(branch))?.is_some_and(|kept| kept.synced().is_some()) => {
            Ok(repo.remote_tips(branch)?.pop())
        }
        tip => Ok(tip),
    }
}
