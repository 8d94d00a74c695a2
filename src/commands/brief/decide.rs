//! Chooses the one next step, and the gate in front of it.

use bstr::BString;

use crate::claims::{Kind, Verdict, essence};
use crate::commands::sessions::LostWork;
use crate::engine::Review;
use crate::error::Result;
use crate::freshness::Freshness;
use crate::locate::{self, Origin};
use crate::note;
use crate::project::Project;
use crate::repo::Oid;

pub enum Step {
    /// The command that fails.
    Baseline(String),
    Gate(String),
    Handover(String),
    Plan {
        task: String,
        path: BString,
        blueprint: bool,
    },
    Question(Question),
}

pub enum Question {
    /// The note's work is on this branch, which another worktree may have checked out.
    GoToBranch {
        branch: String,
        worktree: Option<std::path::PathBuf>,
    },
    /// No branch has the note's work, but its head is still here.
    GoToCommit(Oid),
    /// The note's work is nowhere in this repository.
    WorkIsGone,
    /// A checkpoint has uncommitted work that the checkout has lost, perhaps on purpose.
    GetBack(LostWork),
    StepIsStale,
    StepIsBlocked(String),
    /// The note's own first open question.
    Open(String),
    NothingLeft,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gate {
    FixBaseline,
    Ask,
    Confirm,
    Proceed,
}

impl Step {
    /// The work that a note or plan proposes, in its own words.
    pub fn action(&self) -> Option<&str> {
        match self {
            Step::Gate(action) | Step::Handover(action) | Step::Plan { task: action, .. } => Some(action),
            Step::Baseline(_) | Step::Question(_) => None,
        }
    }

    pub fn gate(&self, level: u8) -> Gate {
        match self {
            Step::Baseline(_) => Gate::FixBaseline,
            Step::Question(_) => Gate::Ask,
            _ if level >= 2 => Gate::Confirm,
            _ => Gate::Proceed,
        }
    }
}

pub fn step(project: &Project, review: Option<&Review>, failing: Option<String>) -> Result<Step> {
    let (None, Some(review)) = (&failing, review) else {
        return Ok(failing.map_or(Step::Question(Question::NothingLeft), Step::Baseline));
    };
    let (source, note) = (&review.source, &review.source.note);
    if let Some(gate) = &note.gate {
        return Ok(Step::Gate(gate.text.clone()));
    }
    if review.standing.freshness.lacks_work() {
        return way_back(project, review).map(Step::Question);
    }
    let blocker = |step: &str| note.blockers.iter().find(|blocker| note::is_blocked_by(step, &blocker.text));
    let stated = review.claims.iter().find(|claim| claim.kind == Kind::Next);
    let usable = stated.filter(|next| next.verdict != Verdict::Stale && blocker(&next.text).is_none());
    if let Some(next) = usable.filter(|_| source.origin != Origin::Plan) {
        return Ok(Step::Handover(next.text.clone()));
    }

    let mut steps = Vec::new();
    steps.extend(usable.map(|next| Step::Plan {
        task: next.text.clone(),
        path: source.path.clone(),
        blueprint: false,
    }));
    let is_ruled_out = |task: &str| {
        blocker(task).is_some() || (usable.is_none() && stated.is_some_and(|next| essence(&next.text) == essence(task)))
    };
    for plan in locate::plans(project) {
        let open = note::tasks(&plan.text).into_iter().filter(|task| !task.finished && !is_ruled_out(&task.text));
        steps.extend(open.map(|task| Step::Plan {
            task: task.text,
            path: plan.path.clone(),
            blueprint: task.blueprint,
        }));
    }
    let question = || match (stated, note.questions.first()) {
        (Some(next), _) => {
            blocker(&next.text).map_or(Question::StepIsStale, |blocker| Question::StepIsBlocked(blocker.text.clone()))
        }
        (None, Some(question)) => Question::Open(question.text.clone()),
        (None, None) => Question::NothingLeft,
    };
    let first = steps.into_iter().min_by_key(|step| !matches!(step, Step::Plan { blueprint: true, .. }));
    Ok(first.unwrap_or_else(|| Step::Question(question())))
}

fn way_back(project: &Project, review: &Review) -> Result<Question> {
    let repo = project.repo()?;
    if let Some(branch) = review.source.branch().filter(|_| review.standing.freshness == Freshness::OtherBranch)
        && (repo.branch_tip(branch)?.is_some() || !repo.remote_tips(branch)?.is_empty())
    {
        let worktree = repo.other_worktrees()?.into_iter().find(|other| other.head.branch.as_deref() == Some(branch));
        return Ok(Question::GoToBranch { branch: branch.to_owned(), worktree: worktree.map(|other| other.root) });
    }
    Ok(review.standing.head.map_or(Question::WorkIsGone, Question::GoToCommit))
}
