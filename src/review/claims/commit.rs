//! `done` claims that cite a commit.

use bstr::BString;

use super::{Judge, Reason, Ruling, Verdict};
use crate::error::{Error, Result};
use crate::git::{Oid, Relation, Walk};
use crate::review::freshness::own_work;
use crate::review::survival::{Checkout, FileChange, Loss, Outcome, Place, Tally, Work};

/// A commit with more files than this bears on everything anyway.
const MOST_PATHS: usize = 100;

impl Judge<'_> {
    /// `None` for hex that is no commit and is not called one.
    pub(super) fn commit(
        &self,
        hex: &str,
        called_commit: bool,
        claim: &str,
        paths: &mut Vec<BString>,
    ) -> Result<Option<Ruling>> {
        let cited = format!("{hex:.7}");
        let nothing = called_commit.then(|| (Verdict::Unknown, Reason::NoSuchCommit(cited.clone())));
        let Some(checkout) = self.checkout else { return Ok(nothing) };
        let id = checkout.repo.find_commit(hex)?;
        let work = match (id, self.pins.commit(hex)) {
            (Some(id), _) => match work_of(self, checkout, id) {
                // The oldest commit of a shallow clone has no parent to compare with.
                Err(Error::ObjectMissing(_)) if id == checkout.head => Work::default(),
                work => work?,
            },
            (None, Some(pinned)) => pinned.clone(),
            (None, None) => return Ok(nothing),
        };
        paths.extend(work.files.iter().take(MOST_PATHS).map(|change| change.path.clone()));
        let case = Case { judge: self, checkout, id, cited, work, claim };
        match case.ruling() {
            Err(Error::ObjectMissing(_)) => Ok(Some(case.unseen())),
            ruling => ruling.map(Some),
        }
    }
}

/// A commit that touches only handover files is judged by those.
fn work_of(judge: &Judge, checkout: &Checkout, id: Oid) -> Result<Work> {
    let work = own_work(judge.project, checkout.repo.changes(id)?);
    Ok(if work.files.is_empty() { Work::of(checkout.repo.changes(id)?) } else { work })
}

struct Case<'a> {
    judge: &'a Judge<'a>,
    checkout: &'a Checkout<'a>,
    /// `None` if only its pins are left.
    id: Option<Oid>,
    cited: String,
    work: Work,
    claim: &'a str,
}

impl Case<'_> {
    fn ruling(&self) -> Result<Ruling> {
        let checkout = self.checkout;
        if let Some(id) = self.id
            && let Some(route) = checkout.route_from(id)?
        {
            return self.rule(&checkout.follow(&self.work, &route)?, id);
        }
        match self.id.or(self.judge.standing.floor).map(|id| checkout.relation(id)).transpose()? {
            Some(None) if self.id.is_some() => self.far_away(),
            relation => self.under_another_id(relation.flatten().as_deref()),
        }
    }

    /// The work was whole in `holder`, an ancestor of the head, and `tally` is what is left of it.
    fn rule(&self, tally: &Tally, holder: Oid) -> Result<Ruling> {
        let (cited, outcome, Loss { path, by: place }) = (self.cited.clone(), tally.outcome(), tally.loss());
        let verdict =
            if matches!(outcome, Outcome::Undone | Outcome::Replaced) { Verdict::Stale } else { Verdict::Unknown };
        Ok(match (outcome, place.and_then(Place::commit)) {
            (Outcome::Held | Outcome::Edited, _) if self.id == Some(holder) => {
                (Verdict::Verified, Reason::CommitHere(cited))
            }
            (Outcome::Held | Outcome::Edited, _) => (Verdict::Verified, Reason::CommitCopied { cited, copy: holder }),
            (Outcome::Unseen, _) => self.unseen(),
            (_, None) => (verdict, Reason::UndoneInWorkTree(path)),
            (Outcome::Doubtful, Some(by)) => (verdict, Reason::Replaced { by, path }),
            (_, Some(by)) if self.was_known_to_the_writer(by)? => (Verdict::Unknown, Reason::UndoneBeforeNote(by)),
            (Outcome::Replaced, Some(by)) => (verdict, Reason::Replaced { by, path }),
            (Outcome::PartlyUndone, by) => (verdict, Reason::PartlyUndone { by, path }),
            (Outcome::Undone, by) => (verdict, Reason::Undone { by, path }),
        })
    }

    fn unseen(&self) -> Ruling {
        let is_spent = self.checkout.budget.is_spent();
        (Verdict::Unknown, if is_spent { Reason::CommitTooOld(self.cited.clone()) } else { Reason::ObjectsMissing })
    }

    /// A note that retells history lists work that later work replaced. Only a revert that it leaves out is news.
    fn was_known_to_the_writer(&self, undoing: Oid) -> Result<bool> {
        let (repo, Some(anchor)) = (self.checkout.repo, self.judge.standing.anchor) else { return Ok(false) };
        if repo.relate(undoing, anchor, self.checkout.walk)?.is_none_or(|relation| relation.dropped > 0) {
            return Ok(false);
        }
        let before = self.id.map(|id| repo.first_parent(id)).transpose()?.flatten();
        let goes_back = |before| repo.diff(Some(before), Some(undoing)).is_ok_and(|changes| changes.is_empty());
        Ok(!(repo.is_revert(undoing)? || before.is_some_and(goes_back)) || self.claim.contains(&undoing.short()))
    }

    fn under_another_id(&self, relation: Option<&Relation>) -> Result<Ruling> {
        let (checkout, cited) = (self.checkout, self.cited.clone());
        if let Some(holder) =
            relation.map(|relation| checkout.first_holding(&self.work, relation)).transpose()?.flatten()
            && let Some(route) = checkout.route_from(holder)?
        {
            let work = if self.id.is_some() { &self.work } else { &checkout.unpin(&self.work, holder)? };
            return self.rule(&checkout.follow(work, &route)?, holder);
        }
        let floor = relation.and_then(|relation| relation.base);
        let now = checkout.tally(&self.work, Place::Commit(checkout.head), floor)?;
        if now.outcome() == Outcome::Held && !self.work.files.is_empty() {
            return self.rule(&checkout.tally(&self.work, Place::WorkTree, floor)?, checkout.head);
        }
        if checkout.repo.is_squashing() && !checkout.tally(&self.work, Place::WorkTree, floor)?.outcome().is_loss() {
            return Ok((Verdict::Unknown, Reason::CommitBeingSquashed(cited)));
        }

        // No commit has it whole, but an amend, a conflict or a review may have edited it on its way here.
        let lacks_work = self.judge.standing.freshness.lacks_work();
        let is_plain = checkout.walk == Walk::Short && lacks_work && now.outcome() == Outcome::Undone;
        let mut outcome = now.outcome();
        if let Some((id, relation)) = self.id.zip(relation).filter(|_| !is_plain) {
            let copy = self.copy(id, relation)?;
            let rest = checkout.route_from(copy.unwrap_or(checkout.head))?.unwrap_or(vec![checkout.head]);
            let followed = checkout.follow(&self.work, &[&[id], &rest[..]].concat())?;
            if let Some(copy) =
                copy.filter(|&copy| followed.loss().by != Some(Place::Commit(copy)) || followed.outcome().survives())
            {
                return self.rule(&followed, copy);
            }
            outcome = Some(followed.outcome()).filter(|&it| it != Outcome::Unseen).unwrap_or(outcome);
        }
        Ok(match outcome {
            Outcome::Undone | Outcome::Replaced => (Verdict::Stale, Reason::CommitAbsent(cited)),
            Outcome::Unseen => self.unseen(),
            Outcome::Doubtful | Outcome::PartlyUndone if lacks_work && now.holds_nothing() => {
                (Verdict::Stale, Reason::CommitAbsent(cited))
            }
            _ => (Verdict::Unknown, Reason::CommitPartlyHere(cited)),
        })
    }

    /// A commit of this history that stems from the cited one: its twin, or the one that brought the note's branch.
    fn copy(&self, id: Oid, relation: &Relation) -> Result<Option<Oid>> {
        let (checkout, standing) = (self.checkout, self.judge.standing);
        let subject = |id| checkout.repo.commit(id).map(|commit| commit.subject.clone()).ok();
        if let Some(twin) = checkout.twin(id, relation)?.filter(|&twin| subject(twin) == subject(id)) {
            return Ok(Some(twin));
        }
        let Some(head) = standing.head.filter(|_| !standing.freshness.lacks_work()) else { return Ok(None) };
        let is_under_the_head = checkout.repo.relate(id, head, checkout.walk)?.is_some_and(|it| it.dropped == 0);
        Ok(is_under_the_head.then(|| standing.copy.as_ref().map_or(checkout.head, |arrival| arrival.holder)))
    }

    /// Whether it is an ancestor is not known, but work that is plainly undone is stale either way.
    fn far_away(&self) -> Result<Ruling> {
        let (checkout, head) = (self.checkout, Place::Commit(self.checkout.head));
        let is_as_before = |change: &FileChange| {
            change.old.is_some() && checkout.mark(head, &change.path).is_ok_and(|mark| mark == change.old)
        };
        Ok(match self.work.files.first().filter(|_| self.work.files.iter().all(is_as_before)) {
            Some(change) => (Verdict::Stale, Reason::Undone { by: None, path: change.path.clone() }),
            None => (Verdict::Unknown, Reason::CommitTooOld(self.cited.clone())),
        })
    }
}
