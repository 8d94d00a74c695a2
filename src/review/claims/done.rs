//! `done` claims: the worst verdict of all that one names and asserts.

use bstr::BString;

use super::{Claim, Judge, Kind, Reason, Ruling, Uncommitted, Verdict, unknown_if_missing, worst};
use crate::error::Result;
use crate::note::{self, Citation, Item, Verb};
use crate::review::names::{self, Detail, Name, State};
use crate::text::code::Role;

impl Judge<'_> {
    pub(super) fn done(&self, item: &Item, uncommitted: &Uncommitted) -> Result<Claim> {
        let names = self.names.within(item)?;
        let mut paths: Vec<BString> = names.iter().flat_map(files_of).cloned().collect();
        let mut rulings: Vec<Ruling> = names.iter().filter_map(|name| self.of_name(name, &names)).collect();
        let commits = cited_commits(item, &names);
        if let Uncommitted::Lost { paths: lost, .. } = uncommitted
            && let Some(path) = paths.iter().find(|path| lost.contains(path)).filter(|_| commits.is_empty())
        {
            rulings.push((Verdict::Unknown, Reason::EditsLost(path.clone())));
        }
        for (hex, is_called_commit) in commits {
            rulings.extend(unknown_if_missing(self.commit(&hex, is_called_commit, &item.text, &mut paths))?);
        }
        for assertion in note::assertions(&item.text) {
            rulings.extend(unknown_if_missing(self.assertion(assertion, &item.text, &names))?);
        }
        let ruling = worst(rulings).unwrap_or((Verdict::Unknown, Reason::NoEvidence));
        Ok(Claim { paths, ..Claim::new(Kind::Done, item, ruling) })
    }

    /// `None` for a name that says nothing about the claim. `all` holds the claim's names.
    fn of_name(&self, name: &Name, all: &[Name]) -> Option<Ruling> {
        let plainly = |verdict| Some((verdict, Reason::Name(name.clone())));
        match (name.kind, name.state) {
            // These are judged by whether their change survives.
            (names::Kind::Commit, _) | (names::Kind::PullRequest, State::Present) => None,
            _ if name.mention.verb.takes_away() => Some(self.of_removal(name, all)),
            // That a branch or a script exists does not show what was done on it or with it.
            (names::Kind::Branch, _) if !name.is_made() => None,
            (names::Kind::Branch, State::Gone) => plainly(Verdict::Unknown),
            (names::Kind::Script | names::Kind::Tag, state) if state.is_there() && !name.is_made() => None,
            (_, State::Gone) if self.names.is_declared(name) => {
                Some((Verdict::Unknown, Reason::Declared(name.clone())))
            }
            (_, State::Gone) => plainly(Verdict::Stale),
            (_, State::Absent | State::Unknown) => plainly(Verdict::Unknown),
            _ => {
                // A library's function is in the code whether or not the work was done.
                let is_evidence =
                    name.is_made() || !is_only_used(name) || matches!(name.mention.citation, Citation::Test { .. });
                self.doubt_about(name, all).or_else(|| plainly(Verdict::Verified).filter(|_| is_evidence))
            }
        }
    }

    /// Why a name that is there may still not bear the claim out.
    fn doubt_about(&self, name: &Name, all: &[Name]) -> Option<Ruling> {
        if self.standing.freshness.lacks_work() {
            if name.state == State::Changed || name.was_there == Some(false) {
                return Some((Verdict::Stale, Reason::OtherContent(name.clone())));
            }
            if name.was_there.is_none() || name.state == State::Moved || is_only_used(name) {
                return Some((Verdict::Unknown, Reason::LacksWork));
            }
        }
        let is_new_function = name.is_made() && matches!(name.mention.citation, Citation::Symbol { called: true, .. });
        let reason = match name.detail {
            Detail::OnlyUsed | Detail::RenamedTo(_) => Reason::Name(name.clone()),
            _ if is_new_function && is_only_used(name) => Reason::NeverDefined(name.clone()),
            _ if name.is_made() => Reason::NotIn(name.clone(), misplaced_in(name, all)?.clone()),
            _ => return None,
        };
        Some((Verdict::Unknown, reason))
    }

    fn of_removal(&self, name: &Name, all: &[Name]) -> Ruling {
        let is_plainly_there = match name.kind {
            // An ignored file may have been built again, and a bare name may mean a namesake.
            names::Kind::Path => {
                name.was_there.is_some() && name.places.len() == 1 && name.mention.citation.is_certain()
            }
            names::Kind::Symbol => {
                name.role > Role::Use && name.detail != Detail::OnlyUsed && misplaced_in(name, all).is_none()
            }
            names::Kind::Script => true,
            _ => false,
        };
        let is_removal = name.mention.verb == Verb::Removes;
        let (verdict, reason): (_, fn(Name) -> Reason) = match (name.state, &name.detail) {
            (State::Gone, Detail::NotInCheckout) => (Verdict::Unknown, Reason::Name),
            (State::Gone, _) | (State::Absent, Detail::OnceThere) => (Verdict::Verified, Reason::RemovedAsSaid),
            (State::Absent | State::Unknown | State::Moved, _) => (Verdict::Unknown, Reason::Name),
            _ if is_removal && is_plainly_there => (Verdict::Stale, Reason::StillThere),
            _ => (Verdict::Unknown, Reason::StillThere),
        };
        (verdict, reason(name.clone()))
    }
}

fn is_only_used(name: &Name) -> bool {
    name.kind == names::Kind::Symbol && name.role == Role::Use
}

/// The files that a name stands for. A symbol may be used in many, and stands for the one that defines it.
fn files_of(name: &Name) -> &[BString] {
    if name.kind == names::Kind::Path { &name.places } else { name.path.as_slice() }
}

/// The first file that a claim names beside a symbol, if none of those has the symbol or had it.
fn misplaced_in<'n>(symbol: &Name, all: &'n [Name]) -> Option<&'n BString> {
    let paths = all.iter().filter(|name| name.kind == names::Kind::Path && symbol.kind == names::Kind::Symbol);
    let mut files = paths.flat_map(|name| name.places.iter().chain(&name.path));
    let holds = |file: &BString| symbol.places.iter().any(|place| place.starts_with(file));
    if files.clone().any(holds) { None } else { files.next() }
}

/// Each with whether the text calls it a commit. A pull request stands for the commit that merged it.
fn cited_commits(item: &Item, names: &[Name]) -> Vec<(String, bool)> {
    let commit = |citation| match citation {
        Citation::Commit { hex, called_commit } => Some((hex, called_commit)),
        _ => None,
    };
    let pull_requests = names.iter().filter(|name| name.kind == names::Kind::PullRequest);
    let merges = pull_requests.filter_map(|name| Some((name.commit?.to_string(), true)));
    note::citations(&item.text).into_iter().filter_map(commit).chain(merges).collect()
}
