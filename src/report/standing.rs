//! Words for how a note stands to the checkout.

use super::Voice;
use crate::claims::Uncommitted;
use crate::engine::Review;
use crate::freshness::{Event, Freshness};
use crate::repo::Repo;

pub fn freshness_name(freshness: Freshness) -> &'static str {
    match freshness {
        Freshness::Fresh => "fresh",
        Freshness::Advanced => "advanced",
        Freshness::Rewritten => "rewritten",
        Freshness::Rewound => "rewound",
        Freshness::Diverged => "diverged",
        Freshness::Merged => "merged",
        Freshness::OtherBranch => "other-branch",
        Freshness::UnknownCommit => "unknown-commit",
        Freshness::Unanchored => "unanchored",
    }
}

/// A clause that names the note's branch and says what happened.
pub fn freshness(voice: &Voice, review: &Review) -> String {
    let note = match review.source.branch().map(|branch| voice.clip(branch, 120)) {
        Some(branch) => msg!(voice, standing::note_for, branch),
        None => msg!(voice, standing::note),
    };
    match (review.standing.freshness, review.standing.event) {
        (Freshness::Fresh, _) => msg!(voice, standing::matches, note),
        (Freshness::Unanchored, Event::Followed(0)) => msg!(voice, standing::unanchored_and_current, note),
        (Freshness::Unanchored, Event::Followed(count)) => msg!(voice, standing::unanchored_and_behind, note, count),
        (Freshness::Unanchored, _) => msg!(voice, standing::unanchored, note),
        (_, Event::Unchecked) => msg!(voice, standing::unchecked, note),
        (Freshness::UnknownCommit, _) => {
            let head = voice.text(&format!("{:.7}", review.source.note.head.as_deref().unwrap_or("?")));
            msg!(voice, standing::unknown_commit, note, head)
        }
        (_, Event::Far) => msg!(voice, standing::far, note, count = Repo::SHORT_WALK),
        (Freshness::Advanced, Event::Followed(count)) => msg!(voice, standing::behind, note, count),
        (Freshness::Advanced | Freshness::Merged, Event::Unseen) => msg!(voice, standing::shallow, note),
        (Freshness::Rewritten, Event::Amended) => msg!(voice, standing::amended, note),
        (Freshness::Rewritten, Event::Rebased) => msg!(voice, standing::rebased, note),
        (Freshness::Rewritten, Event::Squashed) => msg!(voice, standing::squashed, note),
        (Freshness::Advanced | Freshness::Rewritten, _) => msg!(voice, standing::rewritten, note),
        (Freshness::Merged, Event::Followed(0)) => msg!(voice, standing::same_commit, note),
        (Freshness::Merged, Event::Followed(count)) => msg!(voice, standing::merged, note, count),
        (Freshness::Merged, Event::Squashed) => msg!(voice, standing::squash_merged, note),
        (Freshness::Merged, _) => msg!(voice, standing::copied, note),
        (Freshness::Rewound, Event::Dropped(count)) => msg!(voice, standing::rewound, note, count),
        (Freshness::Diverged, Event::Dropped(count)) => msg!(voice, standing::diverged, note, count),
        (_, Event::Dropped(count)) => msg!(voice, standing::lacks_commits, note, count),
        (Freshness::Rewound | Freshness::Diverged | Freshness::OtherBranch, _) => {
            msg!(voice, standing::lacks_work, note)
        }
    }
}

pub fn uncommitted_name(uncommitted: &Uncommitted) -> &'static str {
    match uncommitted {
        Uncommitted::None => "none",
        Uncommitted::Present => "present",
        Uncommitted::Committed => "committed",
        Uncommitted::Lost { .. } => "lost",
        Uncommitted::Unknown => "unknown",
    }
}

/// `None` if there was no uncommitted work.
pub fn uncommitted(voice: &Voice, uncommitted: &Uncommitted) -> Option<String> {
    Some(match uncommitted {
        Uncommitted::None => return None,
        Uncommitted::Present => msg!(voice, standing::uncommitted_present),
        Uncommitted::Committed => msg!(voice, standing::uncommitted_committed),
        Uncommitted::Lost { paths, stashed: false } => {
            msg!(voice, standing::uncommitted_lost, paths = voice.names(paths, 3))
        }
        Uncommitted::Lost { paths, stashed: true } => {
            msg!(voice, standing::uncommitted_stashed, paths = voice.names(paths, 3))
        }
        Uncommitted::Unknown => msg!(voice, standing::uncommitted_unknown),
    })
}

/// The reason for the `environment` verdict.
pub fn environment(voice: &Voice, review: &Review) -> String {
    let freshness = freshness(voice, review);
    match uncommitted(voice, &review.uncommitted) {
        Some(uncommitted) => msg!(voice, standing::both, freshness, uncommitted),
        None => freshness,
    }
}
