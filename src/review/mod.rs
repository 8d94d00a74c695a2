//! A note and its repository in; what still holds of the note, out.
//!
//! Start at [`Review::of`]. `freshness` places the note in history, `names` checks all that it names, and `survival`
//! whether a commit's change is still there. From those, `claims` gives verdicts, `since` tells what happened after the
//! note, and `steps` which of its steps are done.

pub mod claims;
pub mod freshness;
pub mod names;
pub mod since;
pub mod steps;
pub mod survival;

use claims::{Claim, Judge, Kind, Reason, Uncommitted, Verdict};
use freshness::{Comparison, Freshness, Standing};
use names::{Inquiry, Name, Scene, State};
use once_cell::unsync::OnceCell;
use since::Since;
use steps::Progress;
use survival::{Checkout, Pins, Place};

use crate::error::{Error, Result};
use crate::git::{Head, Status, Walk};
use crate::workspace::locate::Source;
use crate::workspace::project::Project;

/// What is special about the moment at which a note is checked.
#[derive(Clone, Default)]
pub struct Occasion {
    pub walk: Walk,
    /// A hook manager has stashed the unstaged edits.
    pub edits_set_aside: bool,
    /// The branch that a rebase is about to attach HEAD to.
    pub returning_to: Option<String>,
}

/// A note, and what the repository says about it.
pub struct Review {
    pub source: Source,
    pub standing: Standing,
    pub uncommitted: Uncommitted,
    pub claims: Vec<Claim>,
    /// Every name in the note, at each line that has it. For a hook, only those of claims and steps.
    pub names: Vec<Name>,
    /// The names that are gone, or were claimed and are absent.
    pub alarms: Vec<Name>,
    /// For a hook, only the first.
    pub steps: Vec<Progress>,
    /// Empty for a hook.
    pub since: Since,
}

impl Review {
    pub fn of(project: &Project, source: Source, occasion: &Occasion, status: &[Status]) -> Result<Review> {
        let head = project.repo.as_ref().map(|repo| repo.head().clone()).unwrap_or_default();
        let checkout =
            project.repo.as_ref().zip(head.commit).map(|(repo, commit)| Checkout::new(repo, commit, occasion.walk));
        let pins = Pins::parse(&source.note.pins);
        let head = Head { branch: head.branch.or_else(|| occasion.returning_to.clone()), ..head };
        let standing = match &checkout {
            Some(checkout) => {
                let latest = if checkout.repo.is_squashing() { Place::WorkTree } else { Place::Commit(checkout.head) };
                Comparison { project, checkout, branch: head.branch.as_deref(), source: &source, pins: &pins, latest }
                    .standing()?
            }
            None => Standing::without_history(freshness_without_commits(project, &source)),
        };
        let checkout = checkout.as_ref();
        let scene = Scene::new(project, checkout, &source, &pins, &standing, status);
        let inquiry = Inquiry::new(&scene);
        let names = inquiry.of_note()?;
        let alarms = names::alarms(&inquiry, &source.note, &names)?;
        let work = since::work(&scene)?;
        let since = Since::of(&scene, &work, &names, status)?;
        let steps = steps::judge(&scene, &inquiry, &work, &since)?;
        let next = steps.first().map(|step| Claim::of_step(step, &standing, &since));
        let judge = Judge {
            project,
            checkout,
            source: &source,
            pins: &pins,
            standing: &standing,
            names: &inquiry,
            status,
            content: OnceCell::new(),
        };
        let uncommitted = match judge.uncommitted(occasion.edits_set_aside) {
            Err(Error::ObjectMissing(_)) => Uncommitted::Unknown,
            other => other?,
        };
        let claims = judge.claims(&uncommitted, next)?;
        Ok(Review { source, standing, uncommitted, claims, names, alarms, steps, since })
    }

    /// The stale claims other than `environment`.
    pub fn stale_claims(&self) -> impl Iterator<Item = &Claim> {
        self.claims.iter().filter(|claim| claim.verdict == Verdict::Stale && claim.kind != Kind::Environment)
    }

    /// The alarms that no stale claim gives as its reason.
    pub fn untold_alarms(&self) -> impl Iterator<Item = &Name> {
        let tells = |claim: &Claim, alarm: &Name| matches!(&claim.reason, Reason::Name(name) if name.identity() == alarm.identity());
        self.alarms.iter().filter(move |alarm| !self.stale_claims().any(|claim| tells(claim, alarm)))
    }

    pub fn has_lost_a_name(&self) -> bool {
        self.alarms.iter().any(|name| name.state == State::Gone)
    }

    pub fn is_stale(&self) -> bool {
        self.claims.iter().any(|claim| claim.verdict == Verdict::Stale)
    }
}

fn freshness_without_commits(project: &Project, source: &Source) -> Freshness {
    match (&project.repo, &source.note.head, source.branch()) {
        (None, ..) | (_, None, None) => Freshness::Unanchored,
        (_, None, branch) if branch == project.branch() => Freshness::Fresh,
        (Some(repo), Some(hex), _) if !repo.find_commit(hex).is_ok_and(|id| id.is_some()) => Freshness::UnknownCommit,
        _ => Freshness::OtherBranch,
    }
}
