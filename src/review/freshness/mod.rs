//! The branch and head that a note states in; how the checkout stands to them, as a [`Standing`], out.
//!
//! Start at `comparison`. `anchor` finds the commit of a note that states none.

mod anchor;
mod comparison;

pub use comparison::Comparison;

use super::survival::Work;
use crate::git::{FileDiff, Oid};
use crate::workspace::places;
use crate::workspace::project::Project;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Freshness {
    Fresh,
    Advanced,
    Rewritten,
    Rewound,
    Diverged,
    Merged,
    OtherBranch,
    UnknownCommit,
    Unanchored,
}

impl Freshness {
    pub fn lacks_work(self) -> bool {
        matches!(self, Freshness::Rewound | Freshness::Diverged | Freshness::OtherBranch)
    }

    pub fn is_mismatch(self) -> bool {
        !matches!(self, Freshness::Fresh | Freshness::Unanchored)
    }
}

/// What became of the note's head, as far as it can be told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// It is an ancestor, with this many commits after it.
    Followed(usize),
    /// This many of its commits are not in the checkout, nor is their work.
    Dropped(usize),
    Amended,
    Rebased,
    Squashed,
    /// Its work is here under other ids.
    Copied,
    /// The two are further apart than a hook looks.
    Far,
    /// Comparing them would take more than a hook's budget.
    Unchecked,
    Unseen,
}

#[derive(Clone, Debug)]
pub struct Standing {
    pub freshness: Freshness,
    pub event: Event,
    /// The note's head, if this repository has it.
    pub head: Option<Oid>,
    /// The commit whose files the note describes.
    pub anchor: Option<Oid>,
    /// A commit that both histories have; nothing older concerns the note.
    pub floor: Option<Oid>,
    pub copy: Option<Arrival>,
}

/// Where the note's work arrived whole under another id.
#[derive(Clone, Debug)]
pub struct Arrival {
    pub holder: Oid,
}

impl Standing {
    pub fn without_history(freshness: Freshness) -> Standing {
        Standing { freshness, event: Event::Unseen, head: None, anchor: None, floor: None, copy: None }
    }
}

/// The changes to everything but handover files.
pub fn own_work(project: &Project, changes: Vec<FileDiff>) -> Work {
    Work::of(changes.into_iter().filter(|file| !places::is_handover(&project.config, &file.path)))
}
