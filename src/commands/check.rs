//! `check`: the note against the repository, leaks, and the ignore rule.

use crate::error::Result;
use crate::git::Walk;
use crate::guard::ignore::{self, Exposure};
use crate::guard::{self, Sweep};
use crate::review::claims::verification;
use crate::review::{Occasion, Review};
use crate::workspace::locate;
use crate::workspace::project::Project;

pub struct Checkup {
    pub review: Option<Review>,
    pub leaks: Sweep,
    pub exposure: Exposure,
}

impl Checkup {
    /// Only a `strict` check minds a name that was claimed and is absent.
    pub fn is_clean(&self, strict: bool) -> bool {
        let is_faulty =
            |review: &Review| review.is_stale() || review.has_lost_a_name() || strict && !review.alarms.is_empty();
        let has_leak = self.leaks.found.iter().any(|found| found.leak.blocks());
        !self.review.as_ref().is_some_and(is_faulty) && !has_leak && self.exposure == Exposure::None
    }
}

/// Reads everything, changes nothing.
pub fn check(project: &Project) -> Result<Checkup> {
    let review = match locate::find(project, Walk::Full)? {
        Some(source) => {
            let status = project.status()?;
            let mut review = Review::of(project, source, &Occasion::default(), &status)?;
            review.claims.extend(verification::judge(project, Some(&review.source), &status)?.claims);
            Some(review)
        }
        None => None,
    };
    let leaks = guard::work_tree(project)?;
    Ok(Checkup { review, leaks, exposure: ignore::full_exposure(project)? })
}
