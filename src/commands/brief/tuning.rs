//! What the tool that fits the weights of steps needs: `examples/steps`.

use std::path::Path;

use crate::review::steps::Progress;
use crate::review::{Occasion, Review};
use crate::workspace::locate;
use crate::workspace::project::Project;

pub struct Judged {
    pub line: usize,
    pub is_done: bool,
    /// The features of each commit that the step was scored against. There are none if git settled it.
    pub candidates: Vec<Vec<&'static str>>,
}

/// The steps of a note in the repository at `folder`.
pub fn judge(folder: &Path, note: &Path) -> Result<Vec<Judged>, String> {
    let review = Project::open(folder).and_then(|project| {
        Review::of(&project, locate::named(&project, note)?, &Occasion::default(), &project.status()?)
    });
    let judged = |step: Progress| Judged {
        line: step.item.line,
        is_done: step.is_done(),
        candidates: step.candidates.into_iter().map(|candidate| candidate.features).collect(),
    };
    Ok(review.map_err(|error| format!("{error:?}"))?.steps.into_iter().map(judged).collect())
}
