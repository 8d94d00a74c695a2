//! Words for how far the steps have got and for what happened since the note, in the brief and in its JSON.

use serde::Serialize;

use super::names;
use crate::git::Oid;
use crate::report::Voice;
use crate::report::ranked::{Details, Rank};
use crate::review::Review;
use crate::review::since::Since;
use crate::review::steps::{Progress, Proof, Sign, State};

/// Further steps share one line.
const MOST_SKIPPED: usize = 3;
const MOST_ON_ONE_LINE: usize = 8;
const MOST_SUBJECTS: usize = 2;
const MOST_FILES: usize = 5;

#[derive(Serialize)]
pub struct StepJson {
    text: String,
    line: usize,
    state: &'static str,
    commit: Option<String>,
}

#[derive(Serialize)]
pub struct SinceJson {
    commits: usize,
    related: usize,
    latest: Vec<CommitJson>,
    uncommitted: Vec<String>,
    stashes: usize,
}

#[derive(Serialize)]
struct CommitJson {
    commit: String,
    subject: String,
}

pub fn step_json(voice: &Voice, step: &Progress) -> StepJson {
    let state = match step.state {
        State::Done(_) => "done",
        State::LikelyDone(..) => "likely-done",
        State::Stale(_) => "stale",
        State::Blocked(_) => "blocked",
        State::Open => "open",
    };
    StepJson {
        text: voice.text(&step.item.text),
        line: step.item.line,
        state,
        commit: step.commit.map(|id| id.to_string()),
    }
}

pub fn since_json(voice: &Voice, since: &Since) -> SinceJson {
    let commit = |(id, subject): &(Oid, String)| CommitJson { commit: id.to_string(), subject: voice.text(subject) };
    SinceJson {
        commits: since.commits,
        related: since.related,
        latest: since.latest.iter().map(commit).collect(),
        uncommitted: since.uncommitted.iter().map(|path| voice.name(path)).collect(),
        stashes: since.stashes,
    }
}

pub fn done(voice: &Voice, proof: &Proof, commit: Option<Oid>) -> String {
    let proof = match proof {
        Proof::Made(name) => msg!(voice, steps::is_there, name = names::called(voice, name)),
        Proof::Removed(name) => msg!(voice, steps::is_gone, name = names::called(voice, name)),
        Proof::Merged(name) => msg!(voice, steps::is_merged, name = voice.clip(name, 120)),
        Proof::Tagged(name) => msg!(voice, steps::is_tagged, name = voice.clip(name, 120)),
        Proof::Ticked(path) => msg!(voice, steps::is_ticked, path = voice.name(path)),
    };
    match commit {
        Some(commit) => msg!(voice, steps::done_by, commit = commit.short(), proof),
        None => msg!(voice, steps::done, proof),
    }
}

pub fn likely_done(voice: &Voice, sign: &Sign, commit: Oid) -> String {
    let commit = commit.short();
    match sign {
        Sign::Matched(subject) => msg!(voice, steps::likely_done, commit, subject = voice.quote(subject, 70)),
        Sign::Committed => msg!(voice, steps::likely_committed, commit),
        Sign::Pushed => msg!(voice, steps::likely_pushed, commit),
    }
}

pub fn add_skipped(voice: &Voice, skipped: &[Progress], details: &mut Details) {
    let (told, rest) = skipped.split_at(if skipped.len() > MOST_SKIPPED { MOST_SKIPPED - 1 } else { skipped.len() });
    let mut add = |value| details.add(Rank::Step, msg!(voice, steps::skipped), value);
    for step in told {
        let why = match &step.state {
            State::Done(proof) => done(voice, proof, step.commit),
            State::LikelyDone(sign, commit) => likely_done(voice, sign, *commit),
            State::Stale(Some(name)) => names::fate(voice, name),
            State::Stale(None) => msg!(voice, claims::lacks_work),
            State::Blocked(_) | State::Open => msg!(voice, steps::blocked),
        };
        add(msg!(voice, steps::skipped_step, step = voice.quote(&step.item.text, 70), why));
    }
    let place = |step: &Progress| match step.commit {
        Some(commit) => msg!(voice, steps::at_line_by, line = step.item.line, commit = commit.short()),
        None => msg!(voice, steps::at_line, line = step.item.line),
    };
    if !rest.is_empty() {
        let steps = voice.names(&rest.iter().map(place).collect::<Vec<_>>(), MOST_ON_ONE_LINE);
        add(msg!(voice, steps::more_skipped, count = rest.len(), steps));
    }
}

pub fn add_since(voice: &Voice, review: &Review, details: &mut Details) {
    let since = &review.since;
    if since.commits > 0 {
        let count = since.commits;
        let commits = match since.related {
            0 if review.names.is_empty() => msg!(voice, steps::commits, count),
            0 => msg!(voice, steps::commits_unrelated, count),
            related => msg!(voice, steps::commits_related, count, related),
        };
        let latest = since.latest.iter().take(MOST_SUBJECTS);
        let latest: Vec<String> = latest.map(|(id, subject)| format!("{id:.7} {}", voice.quote(subject, 60))).collect();
        let latest = latest.join(&msg!(voice, common::list_separator));
        details.add(Rank::Since, msg!(voice, steps::since), msg!(voice, steps::latest, commits, latest));
    }
    let files = (!since.uncommitted.is_empty()).then(|| voice.names(&since.uncommitted, MOST_FILES));
    let stashes = since.has_new_stash.then(|| msg!(voice, steps::stashes, count = since.stashes));
    let unsaved: Vec<String> = files.into_iter().chain(stashes).collect();
    if !unsaved.is_empty() {
        details.add(
            Rank::Since,
            msg!(voice, steps::not_committed),
            unsaved.join(&msg!(voice, brief::clause_separator)),
        );
    }
}
