//! Whether the project has left a note or plan behind. Such a note gives no orders.

use std::time::SystemTime;

use crate::error::Result;
use crate::git::Status;
use crate::review::Review;
use crate::review::steps::Progress;
use crate::workspace::files;
use crate::workspace::locate::Origin;
use crate::workspace::places::{self, Rank};
use crate::workspace::project::Project;
use crate::workspace::store::{Remark, Store};

const DAY: i64 = 24 * 60 * 60;
const MOST_DAYS: i64 = 90;
/// After this many commits, a note's step has probably been done or dropped.
const MANY_COMMITS: usize = 20;
/// A note without a head is dated by its last edit, and its step is often older than that.
const MANY_WITHOUT_A_HEAD: usize = 10;
/// After this many that touch what the note names, or this many in all, even a step whose files are unchanged has.
const MANY_RELATED: usize = 10;
const MOST_COMMITS: usize = 100;

#[derive(Clone, Copy)]
pub enum Behind {
    Dismissed,
    Archived,
    /// It says so at this line.
    Deprecated(usize),
    /// How much older it is than the newest commit.
    Days(i64),
    Commits(usize),
}

/// `step` is the one that the note would order.
pub fn left_behind(
    project: &Project,
    review: &Review,
    step: Option<&Progress>,
    status: &[Status],
) -> Result<Option<Behind>> {
    let source = &review.source;
    if project.repo.as_ref().is_some_and(|repo| Store::of(repo).has(Remark::Dismissed, &source.digest)) {
        return Ok(Some(Behind::Dismissed));
    }
    if let Some(notice) = &source.note.deprecated {
        return Ok(Some(Behind::Deprecated(notice.line)));
    }
    if places::rank(&source.path) == Some(Rank::Archived) && places::folder_of(&source.path).is_none() {
        return Ok(Some(Behind::Archived));
    }
    let days = days_behind(project, review, status)?;
    let commits = review.since.commits;
    let many =
        if source.note.head.is_some() || source.origin == Origin::Plan { MANY_COMMITS } else { MANY_WITHOUT_A_HEAD };
    let is_untouched = review.since.related <= MANY_RELATED
        && commits <= MOST_COMMITS
        && step.is_some_and(Progress::is_seen_to_be_open);
    Ok(match () {
        () if days >= MOST_DAYS && commits > 0 => Some(Behind::Days(days)),
        () if commits > many && !is_untouched => Some(Behind::Commits(commits)),
        () => None,
    })
}

fn days_behind(project: &Project, review: &Review, status: &[Status]) -> Result<i64> {
    let Some((repo, head)) = project.repo.as_ref().and_then(|repo| Some((repo, repo.head().commit?))) else {
        return Ok(0);
    };
    let newest = repo.commit(head)?.committed;
    let days_since = |time: i64| newest.saturating_sub(time) / DAY;
    let by_file = days_since(files::seconds(written(project, review, status)?));
    let Some(day) = review.source.note.date else { return Ok(by_file) };
    let stated = day.duration_since(jiff::civil::date(1970, 1, 1)).as_secs();
    let by_date = days_since(stated);
    // Moving a note does not renew it. But a date from before the project's first commit is a slip.
    let is_believed = by_date >= MOST_DAYS && repo.last_before(head, stated + DAY)?.is_some();
    Ok(if is_believed { by_date } else { by_file })
}

/// A clone gives every file the time of the checkout, so a committed note is as old as its commit.
pub fn written(project: &Project, review: &Review, status: &[Status]) -> Result<SystemTime> {
    let source = &review.source;
    let is_dated_by_git = source.note.written.is_none() && status.iter().all(|status| status.path != source.path);
    Ok(match review.standing.anchor {
        Some(anchor) if is_dated_by_git && source.is_committed(project)? => {
            files::time(project.repo()?.commit(anchor)?.committed)
        }
        _ => source.written(),
    })
}
