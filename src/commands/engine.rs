//! The three checks behind every hook and `check`: the note against the repository, leaks, and the ignore rule.

use once_cell::unsync::OnceCell;

use crate::claims::{Claim, Judge, Kind, Reason, Uncommitted, Verdict, verification};
use crate::error::{Error, Result};
use crate::evidence::{Checkout, Pins, Place};
use crate::freshness::{Comparison, Freshness, Standing};
use crate::guard::{self, Sweep};
use crate::handover::Reach;
use crate::ignore::{self, Exposure};
use crate::locate::{self, Source};
use crate::project::Project;
use crate::repo::{Head, Status, Walk};
use crate::review::names::{self, Inquiry, Name, Scene, State};
use crate::review::since::{self, Since};
use crate::review::steps::{self, Progress};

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

/// What `git status` says; nothing outside git.
pub fn status(project: &Project) -> Result<Vec<Status>> {
    project.repo.as_ref().map_or(Ok(Vec::new()), |repo| repo.start_status()?.finish())
}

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

/// For `check`: reads everything, changes nothing.
pub fn check(project: &Project) -> Result<Checkup> {
    let review = match locate::find(project, Walk::Full)? {
        Some(source) => {
            let status = status(project)?;
            let mut review = Review::of(project, source, &Occasion::default(), &status)?;
            review.claims.extend(verification::judge(project, Some(&review.source), &status)?.claims);
            Some(review)
        }
        None => None,
    };
    let leaks = guard::work_tree(project, Reach::Everywhere)?;
    Ok(Checkup { review, leaks, exposure: ignore::full_exposure(project)? })
}
