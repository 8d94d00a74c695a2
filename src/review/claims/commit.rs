//! `done` claims that cite a commit.

use bstr::BString;

use super::{Judge, Reason, Ruling, Verdict};
use crate::error::{Error, Result};
use crate::evidence::{Checkout, Place, Tally, Work};
use crate::freshness::{Arrival, own_work};
use crate::repo::{Oid, Relation};

/// Reading more files than this from disk for one commit would make a hook slow.
const MOST_FILES_ON_DISK: usize = 100;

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
        paths.extend(work.files.iter().take(MOST_FILES_ON_DISK).map(|change| change.path.clone()));
        let case = Case { judge: self, checkout, id, cited, work, claim };
        Ok(Some(match id.map(|id| checkout.relation(id)).transpose()? {
            Some(Some(relation)) if relation.dropped == 0 => case.since(id.unwrap_or(checkout.head))?,
            Some(Some(relation)) => case.under_another_id(Some(&relation))?,
            Some(None) => case.far_away()?,
            None => {
                let relation = self.standing.floor.map(|floor| checkout.relation(floor)).transpose()?.flatten();
                case.under_another_id(relation.as_deref())?
            }
        }))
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
    /// The work was whole in `holder`, an ancestor of the head. What has happened to it since?
    fn since(&self, holder: Oid) -> Result<Ruling> {
        let tally = self.checkout.trace(&self.work, holder)?;
        if let Some(ruling) = self.undoing(&tally)? {
            return Ok(ruling);
        }
        if let Some(ruling) = self.undoing_in_work_tree(holder)? {
            return Ok(ruling);
        }
        let cited = self.cited.clone();
        let copied = self.id != Some(holder);
        Ok((
            Verdict::Verified,
            if copied { Reason::CommitCopied { cited, copy: holder } } else { Reason::CommitHere(cited) },
        ))
    }

    fn undoing(&self, tally: &Tally) -> Result<Option<Ruling>> {
        let gone = tally.undone + tally.replaced;
        if let Some((path, by)) =
            tally.replaced_at.clone().filter(|_| gone + tally.doubtful > 0.501 && !tally.is_mostly_undone())
        {
            let is_news = gone > 0.501 && !self.was_known_to_the_writer(by)?;
            return Ok(Some((if is_news { Verdict::Stale } else { Verdict::Unknown }, Reason::Replaced { by, path })));
        }
        let Some(path) = tally.undone_in.clone() else {
            return Ok(tally.unseen.then_some((Verdict::Unknown, Reason::ObjectsMissing)));
        };
        let by = tally.undone_by;
        Ok(Some(match by {
            Some(by) if self.was_known_to_the_writer(by)? => (Verdict::Unknown, Reason::UndoneBeforeNote(by)),
            _ if tally.is_mostly_undone() => (Verdict::Stale, Reason::Undone { by, path }),
            _ => (Verdict::Unknown, Reason::PartlyUndone { by, path }),
        }))
    }

    /// A note that retells history lists work that later work replaced. Only a revert that it leaves out is news.
    fn was_known_to_the_writer(&self, undoing: Oid) -> Result<bool> {
        let (repo, Some(anchor)) = (self.checkout.repo, self.judge.standing.anchor) else { return Ok(false) };
        if repo.relate(undoing, anchor, self.checkout.walk)?.is_none_or(|relation| relation.dropped > 0) {
            return Ok(false);
        }
        let is_revert =
            repo.commit(undoing)?.subject.to_lowercase().starts_with("revert")
                || self.id.map(|id| repo.first_parent(id)).transpose()?.flatten().is_some_and(|before| {
                    repo.diff(Some(before), Some(undoing)).is_ok_and(|changes| changes.is_empty())
                });
        Ok(!is_revert || self.claim.contains(&undoing.short()))
    }

    fn undoing_in_work_tree(&self, holder: Oid) -> Result<Option<Ruling>> {
        let mut edited = Work::default();
        for change in self.work.files.iter().take(MOST_FILES_ON_DISK) {
            let committed = self.checkout.mark(Place::Commit(self.checkout.head), &change.path)?;
            if self.checkout.mark(Place::WorkTree, &change.path)? != committed {
                edited.files.push(change.clone());
            }
        }
        let tally = self.checkout.tally(&edited, Place::WorkTree, Some(holder))?;
        let share = tally.undone * edited.files.len() as f32 / self.work.files.len().max(1) as f32;
        let verdict = if share > 0.501 { Verdict::Stale } else { Verdict::Unknown };
        Ok(tally.undone_in.map(|path| (verdict, Reason::UndoneInWorkTree(path))))
    }

    fn under_another_id(&self, relation: Option<&Relation>) -> Result<Ruling> {
        let (checkout, cited) = (self.checkout, self.cited.clone());
        if let Some(holder) =
            relation.map(|relation| checkout.first_holding(&self.work, relation)).transpose()?.flatten()
        {
            return self.since(holder);
        }
        let floor = relation.and_then(|relation| relation.base);
        let now = checkout.tally(&self.work, Place::Commit(checkout.head), floor)?;
        if now.is_whole() && !self.work.files.is_empty() {
            return self.since(checkout.head);
        }
        if checkout.repo.is_squashing() && checkout.tally(&self.work, Place::WorkTree, floor)?.undone == 0.0 {
            return Ok((Verdict::Unknown, Reason::CommitBeingSquashed(cited)));
        }
        if now.held == 0.0 && checkout.is_cut_out(&self.work, checkout.head)? {
            return Ok((Verdict::Stale, Reason::CommitAbsent(cited)));
        }
        // Later commits of the note's own branch may have edited these lines before all were squashed into one.
        if let Some(Arrival { holder, original, now: branch_work }) =
            self.judge.standing.copy.as_ref().filter(|_| now.undone == 0.0)
            && self.is_under_the_notes_head()?
        {
            if let (Some(id), Some(original)) = (self.id, *original) {
                let on_its_branch = Checkout::new(checkout.repo, original, checkout.walk).trace(&self.work, id)?;
                if let Some(ruling) = self.undoing(&on_its_branch)? {
                    return Ok(ruling);
                }
            }
            return match branch_work.undone_in.clone() {
                Some(path) if branch_work.is_mostly_undone() => Ok((Verdict::Stale, Reason::Undone { by: None, path })),
                Some(path) if now.held == 0.0 => Ok((Verdict::Unknown, Reason::PartlyUndone { by: None, path })),
                _ => self.since(*holder),
            };
        }
        if let (Some(id), Some(relation)) = (self.id, relation)
            && let Some(twin) =
                checkout.twin(id, relation)?.filter(|&twin| self.is_same_change(id, twin).unwrap_or(false))
        {
            let work = work_of(self.judge, checkout, twin)?;
            return Case { work, cited, ..*self }.since(twin);
        }
        let plainly_absent = now.undone > 0.0 || self.judge.standing.freshness.lacks_work() && now.held == 0.0;
        Ok(if now.unseen && now.undone == 0.0 {
            (Verdict::Unknown, Reason::ObjectsMissing)
        } else if now.is_mostly_undone() || plainly_absent && now.held < 0.499 {
            (Verdict::Stale, Reason::CommitAbsent(cited))
        } else {
            (Verdict::Unknown, Reason::CommitPartlyHere(cited))
        })
    }

    fn is_under_the_notes_head(&self) -> Result<bool> {
        Ok(match (self.id, self.judge.standing.head) {
            (Some(id), Some(head)) => {
                self.checkout.repo.relate(id, head, self.checkout.walk)?.is_some_and(|it| it.dropped == 0)
            }
            _ => self.judge.pins.ancestors.iter().any(|ancestor| ancestor.starts_with(&self.cited)),
        })
    }

    /// An amend or a conflict may edit a commit's lines, but its copy still changes the same files.
    fn is_same_change(&self, id: Oid, twin: Oid) -> Result<bool> {
        let (repo, place) = (self.checkout.repo, Place::Commit(twin));
        let tally = self.checkout.tally(&self.work, place, repo.first_parent(twin)?)?;
        let touched = repo.changes(twin)?;
        let same_files = self.work.files.iter().all(|change| touched.iter().any(|file| file.path == change.path));
        let same_subject = repo.commit(id)?.subject == repo.commit(twin)?.subject;
        let is_alike = tally.held > 0.0 || (same_subject && !self.checkout.is_cut_out(&self.work, twin)?);
        Ok(tally.undone == 0.0 && same_files && is_alike)
    }

    /// Whether it is an ancestor is not known, but work that is plainly undone is stale either way.
    fn far_away(&self) -> Result<Ruling> {
        let (checkout, cited) = (self.checkout, self.cited.clone());
        let now = checkout.tally(&self.work, Place::Commit(checkout.head), Some(checkout.head))?;
        let kept_its_name =
            |path: &BString| checkout.mark(Place::Commit(checkout.head), path).is_ok_and(|mark| mark.is_some());
        Ok(match now.undone_in.clone().filter(kept_its_name) {
            Some(path) if now.undone > 0.999 => (Verdict::Stale, Reason::Undone { by: None, path }),
            _ => (Verdict::Unknown, Reason::CommitTooOld(cited)),
        })
    }
}
