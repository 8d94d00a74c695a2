//! Words for the names in a note: what became of each, the brief's line on them, and the JSON's `references`.

use std::collections::HashSet;

use bstr::ByteSlice;
use serde::Serialize;

use crate::git::Oid;
use crate::report::Voice;
use crate::report::ranked::{Details, Rank};
use crate::report::style::{self, paint};
use crate::review::Review;
use crate::review::names::{Detail, Kind, Name, State};

const WIDEST_NAME: usize = 160;
/// In the brief's line; `check` and `show` have the rest.
const MOST_NAMED: usize = 6;

#[derive(Serialize)]
pub struct Reference {
    kind: &'static str,
    text: String,
    line: usize,
    state: &'static str,
    path: Option<String>,
    commit: Option<String>,
}

pub fn references(voice: &Voice, review: &Review) -> Vec<Reference> {
    let reference = |name: &Name| Reference {
        kind: kind_name(name.kind),
        // The hex of something that exists is no key.
        text: if name.state.is_there() { voice.name(name.text()) } else { voice.text(&name.text()) },
        line: name.mention.line,
        state: state_name(name.state),
        path: name.path.as_ref().map(|path| voice.name(path)),
        commit: name.commit.map(|id| id.to_string()),
    };
    distinct(review).map(reference).collect()
}

/// Each name once, at its first line.
fn distinct(review: &Review) -> impl Iterator<Item = &Name> {
    let mut seen = HashSet::new();
    review.names.iter().filter(move |name| seen.insert((name.identity(), name.path.clone())))
}

pub fn kind_name(kind: Kind) -> &'static str {
    match kind {
        Kind::Path => "path",
        Kind::Symbol => "symbol",
        Kind::Commit => "commit",
        Kind::PullRequest => "pull-request",
        Kind::Branch => "branch",
        Kind::Tag => "tag",
        Kind::Script => "script",
    }
}

fn state_name(state: State) -> &'static str {
    match state {
        State::Present => "present",
        State::Changed => "changed",
        State::Moved => "moved",
        State::Gone => "gone",
        State::Absent => "absent",
        State::Unknown => "unknown",
    }
}

/// The brief's line. It holds its place only if it has something to warn of.
pub fn add_summary(voice: &Voice, review: &Review, details: &mut Details) {
    let states: Vec<State> = distinct(review).map(|name| name.state).collect();
    let count = |wanted: fn(State) -> bool| states.iter().filter(|&&state| wanted(state)).count();
    let there = msg!(voice, claims::names_there, there = count(State::is_there), count = states.len());
    let mut text = match count(|state| matches!(state, State::Changed | State::Moved)) {
        0 => there,
        count => msg!(voice, claims::names_changed, there, count),
    };
    let listed = |state: State| {
        let entry = |name: &Name| match (voice.clip(&name.text(), WIDEST_NAME), name.commit) {
            (name, Some(commit)) => msg!(voice, claims::name_with_commit, name, commit = commit.short()),
            (name, None) => name,
        };
        let names: Vec<String> = review.alarms.iter().filter(|name| name.state == state).map(entry).collect();
        (!names.is_empty()).then(|| paint(style::BAD, voice.names(&names, MOST_NAMED)))
    };
    text.extend(listed(State::Gone).map(|names| msg!(voice, claims::names_gone, names)));
    text.extend(listed(State::Absent).map(|names| msg!(voice, claims::names_absent, names)));
    if !states.is_empty() {
        let rank = if review.alarms.is_empty() { Rank::Background } else { Rank::Stale };
        details.add(rank, msg!(voice, claims::names_label), text);
    }
}

/// A row for each name that has changed, moved or gone, or was claimed and is absent.
pub fn news(voice: &Voice, review: &Review) -> Vec<String> {
    let changed = distinct(review).filter(|name| matches!(name.state, State::Changed | State::Moved | State::Gone));
    let absent = review.alarms.iter().filter(|name| name.state == State::Absent);
    let row = |name: &Name| {
        let line = format!("L{}", name.mention.line);
        format!("  {:<8}  {:<12}  {line:<5} {}", state_name(name.state), kind_name(name.kind), alarm(voice, name))
    };
    changed.chain(absent).map(row).collect()
}

/// As [`fate`], for one of a review's alarms.
pub fn alarm(voice: &Voice, name: &Name) -> String {
    match name.state {
        State::Absent => msg!(voice, claims::claimed_but_absent, name = called(voice, name)),
        _ => fate(voice, name),
    }
}

/// " by 1a2b3c4", or nothing.
pub fn by(voice: &Voice, commit: Option<Oid>) -> String {
    commit.map(|id| msg!(voice, claims::by, commit = id.short())).unwrap_or_default()
}

/// A name as a sentence calls it: a file by its whole path, a ref with its kind.
pub fn called(voice: &Voice, name: &Name) -> String {
    let text = match (name.kind, &name.places[..]) {
        (Kind::Path, [path]) => voice.clip(&path.to_str_lossy(), WIDEST_NAME),
        _ => voice.clip(&name.text(), WIDEST_NAME),
    };
    match name.kind {
        Kind::Commit => msg!(voice, claims::a_commit, name = text),
        Kind::PullRequest => msg!(voice, claims::a_pull_request, name = text),
        Kind::Branch => msg!(voice, claims::a_branch, name = text),
        Kind::Tag => msg!(voice, claims::a_tag, name = text),
        Kind::Path | Kind::Symbol | Kind::Script => text,
    }
}

/// What became of a name, as a clause.
pub fn fate(voice: &Voice, found: &Name) -> String {
    let (name, by) = (called(voice, found), by(voice, found.commit));
    let path = found.path.as_ref().map(|path| voice.clip(&path.to_str_lossy(), WIDEST_NAME)).unwrap_or_default();
    let is_in_a_file = found.kind != Kind::Path && found.path.is_some();
    let is_ref = !matches!(found.kind, Kind::Path | Kind::Symbol | Kind::Script);
    match (found.state, &found.detail) {
        (_, Detail::OnlyUsed) => msg!(voice, claims::only_used, name, path, by),
        (_, Detail::RenamedTo(to)) => msg!(voice, claims::renamed, name, to = voice.clip(to, WIDEST_NAME), by),
        (_, Detail::NotInCheckout) => msg!(voice, claims::not_in_checkout, name),
        (_, Detail::OnceThere) => msg!(voice, claims::gone_before_note, name),
        (_, Detail::Stashed) => msg!(voice, claims::stashed, name),
        (_, Detail::Ignored) => msg!(voice, claims::ignored, name),
        (_, Detail::Ambiguous) => msg!(voice, claims::ambiguous, name),
        (_, Detail::Unpinned) => msg!(voice, sync::maybe_uncommitted, name),
        (_, Detail::OverBudget) => msg!(voice, claims::not_searched, name),
        (State::Present, _) if is_in_a_file => msg!(voice, claims::is_in_file, name, path),
        (State::Present, _) => msg!(voice, claims::is_there, name),
        (State::Changed, _) => msg!(voice, claims::is_there_changed, name, by),
        (State::Moved, _) if is_ref => msg!(voice, claims::copied, name),
        (State::Moved, _) if is_in_a_file => msg!(voice, claims::moved, name, path, by),
        (State::Moved, _) => msg!(voice, claims::renamed, name, to = path, by),
        (State::Gone, _) if is_ref => msg!(voice, claims::is_gone, name),
        (State::Gone, _) if is_in_a_file => match found.commit {
            Some(commit) => msg!(voice, claims::removed_from_file, name, path, commit = commit.short()),
            None => msg!(voice, claims::no_longer_in_file, name, path),
        },
        (State::Gone, Detail::Uncommitted) => msg!(voice, claims::deleted_in_work_tree, name),
        (State::Gone, _) => msg!(voice, claims::deleted, name, by),
        (State::Absent | State::Unknown, _) if is_ref => msg!(voice, claims::not_in_clone, name),
        (State::Absent | State::Unknown, _) => msg!(voice, claims::not_in_project, name),
    }
}
