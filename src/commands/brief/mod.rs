//! A project in; a [`Brief`] out: what still holds, one next step, and what to read before taking it.
//!
//! Start at [`Brief::make`]. `decide` chooses the step, and `rebuild` stands in where there is no note.

mod behind;
mod decide;
mod reading;
mod rebuild;
pub mod tuning;

use std::path::Path;
use std::time::SystemTime;

pub use behind::Behind;
use bstr::BString;
use decide::Decision;
pub use decide::{Doubt, Gate, Question, Step};
pub use rebuild::Rebuilt;

use super::sessions::Between;
use crate::arrange::Arrange;
use crate::error::Result;
use crate::git::Head;
use crate::guard::ignore;
use crate::note::{self, Risk};
use crate::review::claims::{Claim, Kind, Verdict, verification};
use crate::review::steps::Progress;
use crate::review::{Occasion, Review};
use crate::workspace::project::Project;
use crate::workspace::{documents, locate};

#[derive(Default)]
pub struct Request<'a> {
    pub level: Option<u8>,
    pub file: Option<&'a Path>,
    pub branch: Option<&'a str>,
    /// For a session that is just starting, and so cannot be the last one itself.
    pub is_from_a_hook: bool,
}

pub enum Basis {
    Note(Box<Review>),
    Rebuilt(Rebuilt),
}

pub struct Brief {
    pub project: String,
    /// `None` outside git.
    pub head: Option<Head>,
    pub dirty: Option<bool>,
    pub basis: Basis,
    pub other_notes: Vec<locate::Other>,
    /// When the note was written.
    pub written: Option<SystemTime>,
    pub level: u8,
    pub step: Step,
    /// The steps before it, which are done or cannot be taken.
    pub skipped: Vec<Progress>,
    /// What the repository says of the step, if it is a note's or a plan's.
    pub claim: Option<Claim>,
    pub doubt: Option<Doubt>,
    /// The command that shows whether the step worked.
    pub check: Option<String>,
    pub gate: Gate,
    pub risk: Option<Risk>,
    pub read: Vec<BString>,
    /// The top two levels of the project's folders, if level 1 or 2 was asked for.
    pub tree: Vec<(BString, Vec<BString>)>,
    /// The checked-out branch has a kept note, while the one in use is another branch's.
    pub own_note_is_kept: bool,
    /// Whether the note holds a secret that was masked.
    pub leaks: bool,
    pub between: Between,
}

impl Brief {
    pub fn make(project: &Project, request: &Request) -> Result<Brief> {
        project.require_work_tree()?;
        let status = project.start_status()?;
        let (source, other_notes) = match (request.file, request.branch) {
            (Some(file), _) => (Some(locate::named(project, file)?), Vec::new()),
            (None, Some(branch)) => (Some(locate::of_branch(project, branch)?), Vec::new()),
            (None, None) => locate::find_among_others(project, &status)?,
        };
        let status = status.finish()?;
        let uncommitted = ignore::uncommitted_work(project, &status)?;
        let checked = verification::judge(project, source.as_ref(), &status)?;
        let basis = match source {
            Some(mut source) => {
                if source.origin == locate::Origin::Plan {
                    source.note.next.arrange_by_key(|step| !note::has_blueprint_id(&step.text));
                }
                let mut review = Review::of(project, source, &Occasion::default(), &status)?;
                review.claims.extend(checked.claims);
                Basis::Note(Box::new(review))
            }
            None => Basis::Rebuilt(Rebuilt::from_history(project, &uncommitted)?),
        };
        let review = basis.review();
        let written = review.map(|review| behind::written(project, review, &status)).transpose()?;
        let between = Between::of(project, review.zip(written), &uncommitted, request.is_from_a_hook);
        let Decision { step, skipped, claim, doubt } = match between.question().filter(|_| checked.failing.is_none()) {
            Some(lost) => Step::Question(Question::GetBack(lost)).into(),
            None => decide::step(project, review, checked.failing, &status)?,
        };
        let risk = step.action().and_then(note::risk);
        let level =
            if risk.is_some() { 2 } else { request.level.unwrap_or_else(|| u8::from(!review.is_some_and(is_quick))) };
        let stated_check = review.and_then(|review| review.source.note.check()).map(str::to_owned);
        let touches_code = step.action().is_some_and(|action| !note::citations(action).is_empty());
        Ok(Brief {
            project: project.name(),
            head: project.repo.as_ref().map(|repo| repo.head().clone()),
            dirty: project.repo.as_ref().map(|_| !uncommitted.is_empty()),
            check: stated_check
                .or_else(|| Some(documents::declared_check(project).filter(|_| touches_code)?.to_owned())),
            written,
            gate: step.gate(level),
            read: reading::list(project, &basis, &step, claim.as_ref(), level)?,
            tree: if request.level > Some(0) { reading::tree(project)? } else { Vec::new() },
            own_note_is_kept: review.map_or(Ok(false), |review| review.source.hides_a_kept_note(project))?,
            leaks: review.is_some_and(|review| review.source.has_secret(project)),
            basis,
            other_notes,
            level,
            step,
            skipped,
            claim,
            doubt,
            risk,
            between,
        })
    }

    pub fn claims(&self) -> &[Claim] {
        self.basis.review().map_or(&[], |review| &review.claims)
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        self.claims().iter().filter(|claim| claim.counted && claim.verdict == verdict).count()
    }
}

impl Basis {
    pub fn review(&self) -> Option<&Review> {
        if let Basis::Note(review) = self { Some(review) } else { None }
    }
}

/// A fresh note with a valid next action needs no more reading than level 0.
fn is_quick(review: &Review) -> bool {
    let holds = |kind| review.claims.iter().any(|claim| claim.kind == kind && claim.verdict == Verdict::Verified);
    holds(Kind::Environment) && holds(Kind::Next)
}
