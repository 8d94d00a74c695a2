//! Takes checkpoints for the hook and for `write`, and tells the brief what they show.

use std::time::{Duration, SystemTime};

use bstr::BString;

use super::install::{self, Agent};
use crate::error::{Error, Result};
use crate::git::Repo;
use crate::guard::ignore;
use crate::review::claims::Uncommitted;
use crate::review::{Occasion, Review};
use crate::workspace::checkpoints::{Checkpoints, LastSession, Loss, SWITCH, Skipped, Snapshot, Turn};
use crate::workspace::locate::{Origin, Source};
use crate::workspace::places;
use crate::workspace::project::Project;
use crate::workspace::store::{Remark, Store};

const LONGEST_WORDS: usize = 2_000;
const DISCLOSED: &str = "checkpoints";

pub(super) fn uncommitted(project: &Project) -> Result<Vec<BString>> {
    ignore::uncommitted_work(project, &project.status()?)
}

/// The checkpoint hook.
pub fn checkpoint(project: &Project, turn: Turn) -> Result<()> {
    let Some(repo) = project.repo.as_ref().filter(|_| project.has_work_tree()) else { return Ok(()) };
    let (status, switch, store) = (repo.start_status()?, repo.start_switch_check(SWITCH)?, Store::of(repo));
    let filing = store.file_what_waits();
    if !switch.finish()? {
        return status.finish().and(filing);
    }
    let [request, answer] = [turn.request, turn.answer].map(|text| text.map(|text| storable(project, &text)));
    let turn = Turn { request, answer, ..turn };
    let uncommitted = ignore::uncommitted_work(project, &status.finish()?)?;

    let (checkpoints, _lock) = (Checkpoints::of(repo)?, store.lock()?);
    let sessions = checkpoints.sessions()?;
    let mut changed = checkpoints.save(&uncommitted, sessions.is_ended_by(&turn))?.changed;
    changed.retain(|path| !places::is_handover(&project.config, path));
    sessions.record(&turn, project.branch(), checkpoints.last_edit(&changed)).and(filing)
}

/// Masked first, since half a key is no longer known as one.
fn storable(project: &Project, text: &str) -> String {
    let masked = project.scanner().mask(text.trim());
    match masked.char_indices().nth(LONGEST_WORDS) {
        Some((end, _)) => format!("{}…", &masked[..end]),
        None => masked.into_owned(),
    }
}

/// Saves the uncommitted work, unless checkpoints are off. The caller holds the store's lock.
pub(super) fn save_work(project: &Project) -> Result<()> {
    let repo = project.repo()?;
    if repo.start_switch_check(SWITCH)?.finish()? {
        Checkpoints::of(repo)?.save(&uncommitted(project)?, false)?;
    }
    Ok(())
}

/// For `write`, which holds the store's lock: the new note takes the place of the last session, and of every
/// question about work that was lost before it. Gives the files that could not be saved.
pub(super) fn hand_over(project: &Project, uncommitted: &[BString]) -> Result<Vec<Skipped>> {
    let Some(repo) = &project.repo else { return Ok(Vec::new()) };
    let checkpoints = Checkpoints::of(repo)?;
    let has_work = !uncommitted.is_empty() || checkpoints.are_any();
    let is_on = has_work && repo.start_switch_check(SWITCH)?.finish()?;
    let skipped = if is_on { checkpoints.save(uncommitted, false)?.skipped } else { Vec::new() };
    settle(repo, uncommitted, |loss| is_of_this_checkout(repo, loss))?;
    checkpoints.sessions()?.hand_over().map(|()| skipped)
}

/// For `dismiss`. Tells whether there was lost work to ask about.
pub fn dismiss_losses(project: &Project) -> Result<bool> {
    let repo = project.repo()?;
    if !Checkpoints::of(repo)?.are_any() {
        return Ok(false);
    }
    let _lock = Store::of(repo).lock()?;
    let had_any = settle(repo, &uncommitted(project)?, |loss| is_offered(repo, loss))?;
    save_work(project).map(|()| had_any)
}

pub fn if_its_work_is_lost(project: &Project, note: Source) -> Result<Option<Source>> {
    let review = Review::of(project, note, &Occasion::default(), &project.status()?)?;
    Ok(matches!(review.uncommitted, Uncommitted::Lost { .. }).then_some(review.source))
}

fn settle(repo: &Repo, uncommitted: &[BString], is_meant: impl Fn(&Loss) -> bool) -> Result<bool> {
    let mut losses = Checkpoints::of(repo)?.losses(uncommitted, |snapshot| !snapshot.is_settled)?;
    losses.retain(is_meant);
    losses.iter_mut().try_for_each(Loss::settle)?;
    Ok(losses.iter().any(Loss::is_certain))
}

/// Work belongs to its branch, under whatever name that has by now.
pub(super) fn is_of_this_checkout(repo: &Repo, loss: &Loss) -> bool {
    let (then, now) = (&loss.snapshot, repo.head());
    let has_no_branch =
        then.branch.as_ref().is_none_or(|branch| repo.branch_tip(branch).is_ok_and(|tip| tip.is_none()));
    then.branch == now.branch || (loss.removed_worktree.is_none() && has_no_branch && then.head() == now.commit)
}

/// To stash one branch's work and go to another is no loss.
fn is_offered(repo: &Repo, loss: &Loss) -> bool {
    is_of_this_checkout(repo, loss) || !loss.is_stashed
}

/// What the checkpoints add to a brief.
#[derive(Default)]
pub struct Between {
    pub last_session: Option<LastSession>,
    pub lost: Option<LostWork>,
    /// What the newest checkpoint could not save.
    pub skipped: Vec<Skipped>,
    /// Checkpoints are recorded here, and no brief has said so yet.
    pub is_undisclosed: bool,
    /// Why the checkpoints could not be read. The rest of the brief holds without them.
    pub trouble: Option<Error>,
}

#[derive(Clone)]
pub struct LostWork {
    pub paths: Vec<BString>,
    pub is_stashed: bool,
    /// Only this checkout's own work takes the place of the next step.
    pub is_of_this_checkout: bool,
    pub branch: Option<String>,
}

/// The note of a brief, and when it was written.
pub type DatedNote<'a> = Option<(&'a Review, SystemTime)>;

impl Between {
    pub fn of(project: &Project, note: DatedNote, uncommitted: &[BString], is_from_a_hook: bool) -> Between {
        let Some(repo) = &project.repo else { return Between::default() };
        let note = note.filter(|(review, _)| review.source.origin != Origin::Plan);
        Between::read(project, repo, note, uncommitted, is_from_a_hook)
            .unwrap_or_else(|trouble| Between { trouble: Some(trouble), ..Between::default() })
    }

    fn read(
        project: &Project,
        repo: &Repo,
        note: DatedNote,
        uncommitted: &[BString],
        is_from_a_hook: bool,
    ) -> Result<Between> {
        let checkpoints = Checkpoints::of(repo)?;
        let sessions = checkpoints.sessions()?;
        let is_undisclosed = !Store::of(repo).has(Remark::Disclosed, DISCLOSED)
            && (sessions.are_any() || install::records_checkpoints(&project.root));
        // A stated time has whole seconds, and a file's time may be that of a checkout.
        let written = note.map(|(review, written)| review.source.modified.min(written + Duration::from_secs(1)));
        let last_session =
            sessions.last(|agent| !is_from_a_hook && Agent::with_id(agent).is_some_and(Agent::is_the_caller))?;
        let last_session = last_session.filter(|session| written.is_none_or(|written| session.worked >= written));
        let is_on = (is_undisclosed || last_session.is_some()) && repo.start_switch_check(SWITCH)?.finish()?;

        // In an agent's sandbox `write` cannot settle anything in the store, so its note has to speak for itself.
        let settled_at = written.filter(|_| note.is_some_and(|(review, _)| accounts_for_the_work(review)));
        let is_open = |snapshot: &Snapshot| {
            let is_covered = snapshot.branch.as_deref() == project.branch() && Some(snapshot.taken) < settled_at;
            !snapshot.is_settled && !is_covered
        };
        let mut losses = checkpoints.losses(uncommitted, is_open)?;
        losses.retain(|loss| loss.is_certain() && is_offered(repo, loss));
        let lost = losses.iter().min_by_key(|loss| !is_of_this_checkout(repo, loss)).map(|loss| LostWork {
            paths: loss.gone().map(|file| file.path.clone()).collect(),
            is_stashed: loss.is_stashed,
            is_of_this_checkout: is_of_this_checkout(repo, loss),
            branch: loss.snapshot.branch.clone(),
        });
        let mut skipped = checkpoints.current()?.map(|current| current.skipped).unwrap_or_default();
        skipped.retain(|skipped| uncommitted.binary_search(&skipped.path).is_ok());
        let (last_session, is_undisclosed) = (last_session.filter(|_| is_on), is_undisclosed && is_on);
        Ok(Between { last_session, lost, skipped, is_undisclosed, trouble: None })
    }

    /// The question that comes before any step.
    pub fn question(&self) -> Option<LostWork> {
        self.lost.clone().filter(|lost| lost.is_of_this_checkout)
    }

    /// Whether a session's start is worth a brief even without a note.
    pub fn has_news(&self) -> bool {
        self.last_session.is_some() || self.lost.is_some()
    }

    /// To be called once the brief's text has been shown.
    pub fn mark_disclosed(&self, project: &Project) {
        if let Some(repo) = project.repo.as_ref().filter(|_| self.is_undisclosed) {
            // Where nothing can be stored it is said again, which does no harm.
            let _ = Store::of(repo).remember(Remark::Disclosed, DISCLOSED);
        }
    }
}

/// Whether `write` made this note here, and all that was uncommitted then is still to be found.
fn accounts_for_the_work(review: &Review) -> bool {
    let (source, is_whole) =
        (&review.source, !matches!(review.uncommitted, Uncommitted::Lost { .. } | Uncommitted::Unknown));
    source.origin == Origin::Handover && source.is_in_folder() && source.note.format.is_some() && is_whole
}

/// Whether a checkpoint may have the files that a note has lost. Cheap enough for a git hook.
pub fn may_be_saved(project: &Project, review: &Review) -> bool {
    let Uncommitted::Lost { paths, stashed: false } = &review.uncommitted else { return false };
    project.repo().and_then(Checkpoints::of).is_ok_and(|checkpoints| checkpoints.have_any_of(paths))
}
