//! Words for how a note stands to the checkout.

use crate::git::Repo;
use crate::report::Voice;
use crate::review::Review;
use crate::review::claims::Uncommitted;
use crate::review::freshness::{Event, Freshness};
use crate::review::names::MOST_COMMITS;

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
        Some(branch) => msg!(voice, claims::note_for, branch),
        None => msg!(voice, claims::note),
    };
    // A brief has one count of later commits: that of `Since`, which leaves out merges and notes.
    let event = match (review.standing.event, review.since.commits) {
        (Event::Followed(1..=MOST_COMMITS), count @ 1..) => Event::Followed(count),
        (event, _) => event,
    };
    match (review.standing.freshness, event) {
        (Freshness::Fresh, _) => msg!(voice, claims::matches, note),
        (Freshness::Unanchored, Event::Followed(0)) => msg!(voice, claims::unanchored_and_current, note),
        (Freshness::Unanchored, Event::Followed(count)) => msg!(voice, claims::unanchored_and_behind, note, count),
        (Freshness::Unanchored, _) => msg!(voice, claims::unanchored, note),
        (_, Event::Unchecked) => msg!(voice, claims::unchecked, note),
        (Freshness::UnknownCommit, _) => {
            let head = voice.text(&format!("{:.7}", review.source.note.head.as_deref().unwrap_or("?")));
            msg!(voice, claims::unknown_commit, note, head)
        }
        (_, Event::Far) => msg!(voice, claims::far, note, count = Repo::SHORT_WALK),
        (Freshness::Advanced, Event::Followed(count)) => msg!(voice, claims::behind, note, count),
        (Freshness::Advanced | Freshness::Merged, Event::Unseen) => msg!(voice, claims::shallow, note),
        (Freshness::Rewritten, Event::Amended) => msg!(voice, claims::amended, note),
        (Freshness::Rewritten, Event::Rebased) => msg!(voice, claims::rebased, note),
        (Freshness::Rewritten, Event::Squashed) => msg!(voice, claims::squashed, note),
        (Freshness::Advanced | Freshness::Rewritten, _) => msg!(voice, claims::rewritten, note),
        (Freshness::Merged, Event::Followed(0)) => msg!(voice, claims::same_commit, note),
        (Freshness::Merged, Event::Followed(count)) => msg!(voice, claims::merged, note, count),
        (Freshness::Merged, Event::Squashed) => msg!(voice, claims::squash_merged, note),
        (Freshness::Merged, _) => msg!(voice, claims::standing_copied, note),
        (Freshness::Rewound, Event::Dropped(count)) => msg!(voice, claims::rewound, note, count),
        (Freshness::Diverged, Event::Dropped(count)) => msg!(voice, claims::diverged, note, count),
        (_, Event::Dropped(count)) => msg!(voice, claims::lacks_commits, note, count),
        (Freshness::Rewound | Freshness::Diverged | Freshness::OtherBranch, _) => {
            msg!(voice, claims::standing_lacks_work, note)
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
        Uncommitted::Present => msg!(voice, claims::uncommitted_present),
        Uncommitted::Committed => msg!(voice, claims::uncommitted_committed),
        Uncommitted::Lost { paths, stashed: false } => {
            msg!(voice, claims::uncommitted_lost, paths = voice.names(paths, 3))
        }
        Uncommitted::Lost { paths, stashed: true } => {
            msg!(voice, claims::uncommitted_stashed, paths = voice.names(paths, 3))
        }
        Uncommitted::Unknown => msg!(voice, claims::uncommitted_unknown),
    })
}

/// The reason for the `environment` verdict.
pub fn environment(voice: &Voice, review: &Review) -> String {
    let freshness = freshness(voice, review);
    match uncommitted(voice, &review.uncommitted) {
        Some(uncommitted) => msg!(voice, claims::both, freshness, uncommitted),
        None => freshness,
    }
}
