//! Looks for a note's head in a checkout: as an ancestor, as a copy, or by its pins.

use std::rc::Rc;

use super::{Arrival, Event, Freshness, Standing, anchor, own_work};
use crate::error::{Error, Result};
use crate::git::{FileDiff, Oid, Relation, Walk};
use crate::review::survival::{Checkout, Outcome, Pins, Place, Scope, Work};
use crate::workspace::locate::Source;
use crate::workspace::places;
use crate::workspace::project::Project;

/// Beyond this many new commits, those that only touch handover files are counted too.
const MOST_EXAMINED: usize = 100;
const MOST_LATER_TIPS: usize = 20;

/// One note against one checkout.
pub struct Comparison<'a> {
    pub project: &'a Project,
    pub checkout: &'a Checkout<'a>,
    /// `None` when detached.
    pub branch: Option<&'a str>,
    pub source: &'a Source,
    pub pins: &'a Pins,
    /// Where to look for work under other ids: after `merge --squash` it is not committed yet.
    pub latest: Place,
}

/// What is found of the note's work, before the branch is considered.
enum Finding {
    Contained(usize),
    Copied(Event, Option<Arrival>),
    Behind(usize),
    Absent(usize),
    Far,
    Unknown,
}

impl Comparison<'_> {
    pub fn standing(&self) -> Result<Standing> {
        let (repo, stated) = (self.checkout.repo, self.source.note.head.as_deref());
        let stated_head = stated.map(|hex| repo.find_commit(hex)).transpose()?.flatten();
        let anchor = anchor::of(self, stated_head)?;
        let head = if stated.is_some() { stated_head } else { anchor };
        if stated.is_none() && (self.source.branch().is_none() || head.is_none()) {
            let relation = anchor.map(|anchor| self.checkout.relation(anchor)).transpose()?.flatten();
            let event = relation.map_or(Event::Unseen, |relation| Event::Followed(relation.gained));
            return Ok(Standing { event, anchor, floor: anchor, ..Standing::without_history(Freshness::Unanchored) });
        }
        let footing = head.map_or_else(|| self.surviving_ancestor(), |head| Ok(Some(head)))?;
        let relation = footing.map(|footing| self.checkout.relation(footing)).transpose()?.flatten();
        let finding = match (head, &relation) {
            (Some(head), Some(relation)) => self.find_head(head, relation),
            (Some(_), None) => Ok(Finding::Far),
            (None, _) => self.find_pinned(relation.as_ref()),
        };
        let finding = match finding {
            Err(Error::ObjectMissing(_)) => Finding::Unknown,
            other => other?,
        };
        let same_branch = self.source.branch().is_none_or(|stated| self.is_this_branch(stated));
        let either = |same, other| if same_branch { same } else { other };
        let (freshness, event) = match &finding {
            Finding::Contained(0) if same_branch || self.branch.is_none() => (Freshness::Fresh, Event::Followed(0)),
            Finding::Contained(count) => (either(Freshness::Advanced, Freshness::Merged), Event::Followed(*count)),
            // A shallow clone cannot tell a rewrite from history that it never fetched.
            Finding::Copied(..) if footing.is_none() && repo.is_shallow() => {
                (either(Freshness::Advanced, Freshness::Merged), Event::Unseen)
            }
            Finding::Copied(event, _) => (either(Freshness::Rewritten, Freshness::Merged), *event),
            Finding::Behind(count) => (either(Freshness::Rewound, Freshness::OtherBranch), Event::Dropped(*count)),
            Finding::Absent(count) => (either(Freshness::Diverged, Freshness::OtherBranch), Event::Dropped(*count)),
            Finding::Far => (either(Freshness::Advanced, Freshness::Merged), Event::Far),
            Finding::Unknown if self.checkout.budget.is_spent() => (Freshness::UnknownCommit, Event::Unchecked),
            Finding::Unknown => (Freshness::UnknownCommit, Event::Unseen),
        };
        let copy = if let Finding::Copied(_, copy) = finding { copy } else { None };
        Ok(Standing { freshness, event, head, anchor, floor: relation.and_then(|relation| relation.base), copy })
    }

    /// People also write a branch with its remote in front.
    fn is_this_branch(&self, stated: &str) -> bool {
        self.branch.is_some_and(|branch| stated == branch || self.checkout.repo.is_remote_spelling(stated, branch))
    }

    fn find_head(&self, head: Oid, relation: &Relation) -> Result<Finding> {
        if relation.dropped == 0 {
            return self.commits_that_count(head, relation).map(Finding::Contained);
        }
        let work = own_work(self.project, self.checkout.repo.diff(relation.base, Some(head))?);
        if relation.gained == 0 {
            let squashed = self.latest == Place::WorkTree
                && self.checkout.tally(&work, self.latest, None)?.outcome() == Outcome::Held;
            return Ok(match work.files.is_empty() {
                true => Finding::Contained(0),
                false if squashed => Finding::Copied(Event::Squashed, None),
                false => Finding::Behind(relation.dropped),
            });
        }
        if relation.base.is_none() && self.checkout.repo.is_shallow() {
            return Ok(Finding::Unknown);
        }
        let twin = self.checkout.twin(head, relation)?;
        let parents = |id: Oid| Ok::<_, Error>(self.checkout.repo.commit(id)?.parents.clone());
        let holder = self.checkout.first_holding(&work, relation)?;
        let event = match holder.or(twin) {
            Some(copy)
                if parents(copy)? == parents(head)? && (twin.is_some() || self.source.branch() == self.branch) =>
            {
                Event::Amended
            }
            Some(copy)
                if self.checkout.repo.commit(copy)?.subject == self.checkout.repo.commit(head)?.subject
                    && twin.is_some() =>
            {
                Event::Rebased
            }
            Some(copy) if relation.dropped > 1 && self.is_one_commit(&work, copy)? => Event::Squashed,
            None if self.latest == Place::WorkTree => Event::Squashed,
            _ => Event::Copied,
        };
        let now = self.checkout.tally(&work, self.latest, relation.base)?;
        let rewritten = twin.map(|twin| self.checkout.tally(&work, Place::Commit(twin), relation.base)).transpose()?;
        if holder.is_none()
            && twin.is_none()
            && now.outcome() != Outcome::Undone
            && let Some(finding) = self.find_continued(head, relation)?
        {
            return Ok(finding);
        }
        Ok(match holder {
            Some(holder) => Finding::Copied(event, Some(Arrival { holder })),
            None if now.outcome().survives() || rewritten.is_some_and(|tally| !tally.outcome().is_loss()) => {
                Finding::Copied(event, None)
            }
            None if now.outcome() == Outcome::Unseen => Finding::Unknown,
            None => Finding::Absent(relation.dropped),
        })
    }

    /// The branch may have gone on, with corrections to the note's own lines, before it was squashed.
    fn find_continued(&self, head: Oid, relation: &Relation) -> Result<Option<Finding>> {
        let repo = self.checkout.repo;
        let since = repo.commit(head)?.committed;
        let made = repo.reflog(None)?.into_iter().filter(|entry| entry.seconds >= since && entry.cause.made_a_commit());
        let tips = self.source.branch().into_iter().flat_map(|branch| {
            repo.branch_tip(branch).ok().flatten().into_iter().chain(repo.remote_tips(branch).unwrap_or_default())
        });
        for tip in tips.chain(made.map(|entry| entry.id)).filter(|&tip| tip != head).take(MOST_LATER_TIPS) {
            if repo.commit_if_present(tip)?.is_none()
                || repo.relate(head, tip, Walk::Short)?.is_none_or(|it| it.dropped > 0)
            {
                continue;
            }
            let work = own_work(self.project, repo.diff(relation.base, Some(tip))?);
            if let Some(holder) = self.checkout.first_holding(&work, relation)? {
                return Ok(Some(Finding::Copied(Event::Squashed, Some(Arrival { holder }))));
            }
        }
        Ok(None)
    }

    fn is_one_commit(&self, work: &Work, holder: Oid) -> Result<bool> {
        let Some(before) = self.checkout.repo.first_parent(holder)? else { return Ok(true) };
        Ok(self.checkout.tally(work, Place::Commit(before), Some(before))?.holds_nothing())
    }

    fn commits_that_count(&self, head: Oid, relation: &Relation) -> Result<usize> {
        if relation.gained > MOST_EXAMINED {
            return Ok(relation.gained);
        }
        let mut count = relation.gained;
        for &commit in &relation.newer {
            let Ok(changes) = self.checkout.repo.changes(commit) else { continue };
            let is_note = |file: &FileDiff| file.path == self.source.path;
            let is_handover = |file: &FileDiff| is_note(file) || places::is_handover(&self.project.config, &file.path);
            let commits_the_note = self.checkout.repo.commit(commit)?.parents == [head] && changes.iter().any(is_note);
            count -= usize::from(commits_the_note || (!changes.is_empty() && changes.iter().all(is_handover)));
        }
        Ok(count)
    }

    fn surviving_ancestor(&self) -> Result<Option<Oid>> {
        self.pins.ancestors.iter().find_map(|hex| self.checkout.repo.find_commit(hex).transpose()).transpose()
    }

    /// The head is gone, so only the pins can vouch for it.
    fn find_pinned(&self, relation: Option<&Rc<Relation>>) -> Result<Finding> {
        let Some(work) = self.pins.work.get(&Scope::Head) else { return Ok(Finding::Unknown) };
        let now = self.checkout.tally(work, self.latest, relation.and_then(|relation| relation.base))?;
        let holder = relation.map(|relation| self.checkout.first_holding(work, relation)).transpose()?.flatten();
        Ok(match (holder, relation) {
            (Some(holder), _) => {
                let had_several = self
                    .pins
                    .ancestors
                    .get(1)
                    .is_some_and(|parent| self.checkout.repo.find_commit(parent).is_ok_and(|id| id.is_none()));
                let event =
                    if had_several && self.is_one_commit(work, holder)? { Event::Squashed } else { Event::Copied };
                Finding::Copied(event, Some(Arrival { holder }))
            }
            _ if now.outcome().survives() => Finding::Copied(Event::Copied, None),
            (_, Some(relation)) if relation.gained == 0 => Finding::Behind(relation.dropped + 1),
            (_, Some(relation)) if now.outcome().is_loss() => Finding::Absent(relation.dropped + 1),
            _ => Finding::Unknown,
        })
    }
}
