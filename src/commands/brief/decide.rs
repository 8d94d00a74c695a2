//! Chooses the one next step, and the gate in front of it.

use bstr::BString;

use super::behind::{Behind, left_behind};
use crate::arrange::Arrange;
use crate::commands::sessions::LostWork;
use crate::error::Result;
use crate::git::{Oid, Status};
use crate::note::{self, Guess, Item, Task};
use crate::review::claims::{Claim, Uncommitted, Verdict, essence};
use crate::review::freshness::Freshness;
use crate::review::steps::{Progress, State};
use crate::review::{Occasion, Review};
use crate::workspace::locate::{self, Origin, Source};
use crate::workspace::project::Project;

pub enum Step {
    /// The command that fails.
    Baseline(String),
    Gate(String),
    Handover(String),
    Plan {
        task: String,
        path: BString,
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
    /// These files of the note's uncommitted work are only in the stash, perhaps on purpose.
    GetBackStash(Vec<BString>),
    /// The step of a note or plan that gives no orders any more.
    LeftBehind {
        path: BString,
        why: Behind,
        step: String,
    },
    /// The reader is unsure of the step.
    ReadTheNote {
        path: BString,
        guess: Guess,
    },
    /// With the step that the note lists elsewhere.
    StepsAreDone(Option<Item>),
    StepIsStale,
    StepIsBlocked(String),
    /// The note's own first open question.
    Open(String),
    /// The reader found no step in this note, which may still imply one.
    NoneFound(BString),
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

    /// The plan, if the step is one of its Blueprint tasks.
    pub fn blueprint(&self) -> Option<&BString> {
        match self {
            Step::Plan { task, path } if note::has_blueprint_id(task) => Some(path),
            _ => None,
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

pub struct Decision {
    pub step: Step,
    pub skipped: Vec<Progress>,
    pub claim: Option<Claim>,
    pub doubt: Option<Doubt>,
}

/// Work that came after the note may have done the step, although git does not show it.
pub struct Doubt {
    /// The commit to look at, with its subject.
    pub commit: Option<(Oid, String)>,
    /// The next open step, in case it did.
    pub otherwise: Option<String>,
}

impl Doubt {
    fn about(step: &Progress, claim: &Claim, review: &Review) -> Option<Doubt> {
        let since = &review.since;
        // Other formats have no pins, and often name the place of a step rather than all that it would change.
        let is_unpinned = since.commits > 1 && review.source.note.format.is_none();
        let is_in_doubt =
            claim.verdict == Verdict::Unknown || since.related > 0 || step.lookalike.is_some() || is_unpinned;
        let mut open = review.steps.iter().filter(|it| it.state == State::Open);
        (since.commits > 0 && is_in_doubt)
            .then(|| Doubt { commit: step.lookalike.clone(), otherwise: open.nth(1).map(|it| it.item.text.clone()) })
    }
}

impl From<Step> for Decision {
    fn from(step: Step) -> Decision {
        Decision { step, skipped: Vec::new(), claim: None, doubt: None }
    }
}

pub fn step(
    project: &Project,
    review: Option<&Review>,
    failing: Option<String>,
    status: &[Status],
) -> Result<Decision> {
    let (None, Some(review)) = (&failing, review) else {
        return Ok(failing.map_or(Step::Question(Question::NothingLeft), Step::Baseline).into());
    };
    let chooser = Chooser { project, status };
    if let Some(step) = chooser.before_any_step(review)? {
        return Ok(step.into());
    }
    let own = chooser.first_open(review)?;
    if !matches!(own.step, Step::Question(Question::NothingLeft)) {
        return Ok(own);
    }
    if let Some(guess) = review.source.note.guess.clone().filter(|_| review.source.origin != Origin::Plan) {
        let outdated = chooser.question_instead(review, &guess.step, None)?;
        let unsure = Question::ReadTheNote { path: review.source.path.clone(), guess };
        return Ok(outdated.unwrap_or(Step::Question(unsure)).into());
    }
    let planned = chooser.of_the_plans(review)?;
    let has_nothing_newer = match planned.step {
        Step::Question(Question::NothingLeft) => true,
        // That the note's steps are done says more than a plan that was left behind.
        Step::Question(Question::LeftBehind { .. }) => !own.skipped.is_empty(),
        _ => false,
    };
    let skipped = [own.skipped, planned.skipped].concat();
    let step = if has_nothing_newer { Step::Question(last_question(review, &skipped)) } else { planned.step };
    Ok(Decision { step, skipped, ..planned })
}

struct Chooser<'a> {
    project: &'a Project,
    status: &'a [Status],
}

impl Chooser<'_> {
    fn before_any_step(&self, review: &Review) -> Result<Option<Step>> {
        let lacks_work = review.standing.freshness.lacks_work();
        if let Uncommitted::Lost { paths, stashed: true } = &review.uncommitted
            && !lacks_work
            && !matches!(left_behind(self.project, review, None, self.status)?, Some(Behind::Dismissed))
        {
            return Ok(Some(Step::Question(Question::GetBackStash(paths.clone()))));
        }
        if let Some(gate) = &review.source.note.gate {
            return Ok(Some(
                self.question_instead(review, gate, None)?.unwrap_or_else(|| Step::Gate(gate.text.clone())),
            ));
        }
        lacks_work.then(|| way_back(self.project, review).map(Step::Question)).transpose()
    }

    fn first_open(&self, review: &Review) -> Result<Decision> {
        let skipped: Vec<Progress> =
            review.steps.iter().take_while(|step| step.state != State::Open).cloned().collect();
        let Some(open) = review.steps.get(skipped.len()) else {
            return Ok(Decision { skipped, ..Step::Question(Question::NothingLeft).into() });
        };
        if let Some(question) = self.question_instead(review, &open.item, Some(open))? {
            return Ok(Decision { skipped, ..question.into() });
        }
        let (task, path) = (open.item.text.clone(), review.source.path.clone());
        let step = match review.source.origin {
            Origin::Plan => Step::Plan { task, path },
            _ => Step::Handover(task),
        };
        let claim = Claim::of_step(open, &review.standing, &review.since);
        Ok(Decision { step, skipped, doubt: Doubt::about(open, &claim, review), claim: Some(claim) })
    }

    fn question_instead(&self, review: &Review, order: &Item, step: Option<&Progress>) -> Result<Option<Step>> {
        let question = |why| Question::LeftBehind { path: review.source.path.clone(), why, step: order.text.clone() };
        Ok(left_behind(self.project, review, step, self.status)?.map(question).map(Step::Question))
    }

    /// The first open task of the first plan that still gives orders. A plan's tasks are judged as a note's steps are.
    fn of_the_plans(&self, review: &Review) -> Result<Decision> {
        let mut plans: Vec<(Vec<Task>, Source)> =
            locate::plans(self.project).into_iter().map(|plan| (open_tasks(&plan, review), plan)).collect();
        plans.retain(|(tasks, _)| !tasks.is_empty());
        plans.arrange_by_key(|(tasks, _)| !tasks.iter().any(|task| task.blueprint));
        let mut questions = Vec::new();
        for (tasks, mut plan) in plans {
            plan.note.next = tasks.iter().map(|task| Item { text: task.text.clone(), line: task.line }).collect();
            // What a plan says of branches is no anchor for its tasks.
            (plan.note.branch, plan.note.head) = (None, None);
            let decision = self.first_open(&Review::of(self.project, plan, &Occasion::default(), self.status)?)?;
            match decision.step {
                Step::Question(_) => questions.push(decision),
                _ => return Ok(decision),
            }
        }
        Ok(questions.into_iter().next().unwrap_or_else(|| Step::Question(Question::NothingLeft).into()))
    }
}

/// A Blueprint's first. Those that the note has as steps were judged there.
fn open_tasks(plan: &Source, review: &Review) -> Vec<Task> {
    let judged: Vec<String> = review.steps.iter().map(|step| essence(&step.item.text)).collect();
    let is_blocked =
        |task: &Task| review.source.note.blockers.iter().any(|it| note::is_blocked_by(&task.text, &it.text));
    let mut tasks = note::tasks(&plan.text);
    tasks.retain(|task| !task.finished && !judged.contains(&essence(&task.text)) && !is_blocked(task));
    tasks.arrange_by_key(|task| !task.blueprint);
    tasks
}

/// What is asked when no step is open.
fn last_question(review: &Review, skipped: &[Progress]) -> Question {
    match (skipped.iter().find(|step| !step.is_done()).map(|step| &step.state), review.source.note.questions.first()) {
        (Some(State::Blocked(blocker)), _) => Question::StepIsBlocked(blocker.clone()),
        (Some(_), _) => Question::StepIsStale,
        (None, _) if !skipped.is_empty() => {
            Question::StepsAreDone(review.source.note.rival.as_ref().map(|rival| rival.step.clone()))
        }
        (None, Some(question)) => Question::Open(question.text.clone()),
        (None, None) if review.source.note.format.is_none() => Question::NoneFound(review.source.path.clone()),
        (None, None) => Question::NothingLeft,
    }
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
