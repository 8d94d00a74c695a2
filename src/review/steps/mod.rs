//! Whether each of a note's steps is still to do.
//!
//! The steps, their names and the work since the note enter; each step leaves as a [`Progress`]. Start at [`judge`].
//! `proof` looks for what git shows outright. Failing that, `score` matches the step against each commit, by the
//! terms that its `wording` shares with the commit's `trace`.

mod proof;
mod score;
mod trace;
mod wording;

use bstr::BString;

pub use score::Candidate;
use wording::Wording;

use super::names::{self, Inquiry, Kind, Name, Scene};
use super::since::{Since, Work};
use crate::error::Result;
use crate::git::Oid;
use crate::note::{self, Item, Note};

/// A longer list is a backlog, which nobody takes over in one go.
const MOST_STEPS: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum State {
    Done(Proof),
    LikelyDone(Sign, Oid),
    /// It needs this name, which is gone. `None` if the checkout lacks the note's work.
    Stale(Option<Name>),
    /// The note lists it under this blocker.
    Blocked(String),
    Open,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Proof {
    Made(Name),
    Removed(Name),
    /// A branch or a pull request.
    Merged(String),
    Tagged(String),
    /// In this plan.
    Ticked(BString),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sign {
    /// The subject of the commit that matches the step.
    Matched(String),
    /// It says to commit, and nothing is left to commit.
    Committed,
    /// It says to push, and a remote has the work.
    Pushed,
}

/// One step, and how far it has got.
#[derive(Clone, Debug)]
pub struct Progress {
    pub item: Item,
    pub state: State,
    /// The commit that did it, or took away what it needs.
    pub commit: Option<Oid>,
    pub names: Vec<Name>,
    /// The commit, with its subject, that resembles an open step, though too little to skip it.
    pub lookalike: Option<(Oid, String)>,
    /// The commits that it was scored against, if nothing else settled it.
    pub candidates: Vec<Candidate>,
}

impl Progress {
    pub fn is_done(&self) -> bool {
        matches!(self.state, State::Done(_) | State::LikelyDone(..))
    }

    /// Whether it names something that git would show a change in, had the step been taken.
    pub fn is_checkable(&self) -> bool {
        self.names.iter().any(|name| match name.state {
            // Commits are cited as background, and `#4` is as often the number of a task.
            _ if matches!(name.kind, Kind::Commit | Kind::PullRequest) => false,
            names::State::Absent => name.is_made(),
            // Several files have the name, and only some of them changed.
            names::State::Present if name.kind == Kind::Path => name.path.is_some(),
            state => state != names::State::Unknown,
        })
    }

    /// Whether what it names is as the note left it, or is still to be made.
    pub fn is_seen_to_be_open(&self) -> bool {
        let is_unmade = |name: &Name| name.is_made() && name.state == names::State::Absent;
        let has_changed =
            |name: &Name| name.state == names::State::Changed || name.state.is_there() && name.was_there == Some(false);
        self.is_checkable() && (self.names.iter().any(is_unmade) || !self.names.iter().any(has_changed))
    }
}

/// The note's steps, in order. A hook speaks only of the first.
pub fn judge(scene: &Scene, inquiry: &Inquiry, work: &[Work], since: &Since) -> Result<Vec<Progress>> {
    let note = &scene.source.note;
    let prover = proof::Prover::new(scene, work, since);
    let (mut steps, mut wordings) = (Vec::new(), Vec::new());
    for item in note.next.iter().take(if scene.is_hook() { 1 } else { MOST_STEPS }) {
        let names = inquiry.within(item)?;
        let wording = Wording::of(&item.text, &names);
        let (state, commit) = match scene.lacks_work() {
            true => (State::Stale(None), None),
            false => prover.settle(&wording, &names)?.or_else(|| missing(note, &names)).unwrap_or((State::Open, None)),
        };
        steps.push(Progress { item: item.clone(), state, commit, names, lookalike: None, candidates: Vec::new() });
        wordings.push(wording);
    }
    let is_any_open = steps.iter().any(|step| step.state == State::Open);
    let traces = if is_any_open { trace::of(scene, work, &wordings)? } else { Vec::new() };
    let matcher = score::Matcher::new(&wordings, &traces);
    for (index, step) in steps.iter_mut().enumerate().filter(|(_, step)| step.state == State::Open) {
        step.candidates = matcher.candidates(index, &step.names);
        let best = match score::best(&step.candidates).zip(scene.repo()) {
            Some(((commit, did_it), repo)) => Some((commit, repo.commit(commit)?.subject.clone(), did_it)),
            None => None,
        };
        if let Some((commit, subject, true)) = best {
            step.state = State::LikelyDone(Sign::Matched(subject), commit);
            step.commit = Some(commit);
        } else if let Some(blocker) = note.blockers.iter().find(|it| note::is_blocked_by(&step.item.text, &it.text)) {
            step.state = State::Blocked(blocker.text.clone());
        } else {
            step.lookalike = best.map(|(commit, subject, _)| (commit, subject));
        }
    }
    Ok(steps)
}

/// The first name that the step needs and that is gone. It does not need what it makes or takes away.
fn missing(note: &Note, names: &[Name]) -> Option<(State, Option<Oid>)> {
    let is_needed = |name: &&Name| name.kind != Kind::Commit && !name.is_made() && !name.mention.verb.takes_away();
    // Git keeps no record of a deleted branch, so only pins can tell it from one that is yet to be made.
    let is_gone = |name: &&Name| match name.state {
        names::State::Absent => name.kind == Kind::Branch && note.pins.is_empty(),
        state => state == names::State::Gone,
    };
    let gone = names.iter().filter(is_needed).find(is_gone)?;
    Some((State::Stale(Some(gone.clone())), gone.commit))
}
