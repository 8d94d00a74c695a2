//! What became of commits and pull requests. Whether a commit's change survives is the question of `evidence`.

use std::collections::{HashMap, HashSet};

use super::name::{Detail, Finding, Kind, State};
use super::scene::Scene;
use crate::error::Result;
use crate::git::{Holder, Oid};
use crate::note::{self, Citation};

/// A pull request is looked for in the subjects of this many commits.
const MOST_SUBJECTS: usize = 5000;

pub(super) fn commits(scene: &Scene, cited: &[&str]) -> Result<Vec<Finding>> {
    let Some(checkout) = scene.checkout else {
        return Ok(vec![Finding::new(Kind::Commit, State::Absent); cited.len()]);
    };
    let repo = checkout.repo;
    let ids = cited.iter().map(|hex| repo.find_commit(hex)).collect::<Result<Vec<_>>>()?;
    // A hook speaks only of claims, and judges their commits by content.
    let known: Vec<Oid> = ids.iter().flatten().copied().filter(|&id| id != checkout.head && !scene.is_hook()).collect();
    let outside: Vec<Oid> = repo.lacking(&known, Holder::Commit(checkout.head))?.into_iter().collect();
    let foreign: HashSet<Oid> = match scene.standing.head.or(scene.then) {
        Some(then) => repo.lacking(&outside, Holder::Commit(then))?,
        None => outside.iter().copied().collect(),
    };
    let left_behind = || match &scene.standing.copy {
        Some(copy) => Finding { commit: Some(copy.holder), ..Finding::new(Kind::Commit, State::Moved) },
        None if scene.lacks_work() => {
            Finding { detail: Detail::NotInCheckout, ..Finding::new(Kind::Commit, State::Gone) }
        }
        None => Finding::unknown(Kind::Commit, Detail::NoHistory),
    };
    let finding = |(hex, id): (&&str, Option<Oid>)| match id {
        Some(id) if foreign.contains(&id) => {
            Finding { detail: Detail::Elsewhere, commit: Some(id), ..Finding::new(Kind::Commit, State::Present) }
        }
        Some(id) if outside.contains(&id) => left_behind(),
        Some(id) => Finding { commit: Some(id), ..Finding::new(Kind::Commit, State::Present) },
        None if scene.pins.commit(hex).is_some() => left_behind(),
        None if repo.is_shallow() => Finding::unknown(Kind::Commit, Detail::NoHistory),
        None => Finding::new(Kind::Commit, State::Absent),
    };
    Ok(cited.iter().zip(ids).map(finding).collect())
}

/// A pull request is there if a commit's subject names it, as those of merges and squashes do.
pub(super) fn pull_requests(scene: &Scene, numbers: &[u32]) -> Result<Vec<Finding>> {
    let Some(checkout) = scene.checkout.filter(|_| !scene.is_hook() && !numbers.is_empty()) else {
        return Ok(vec![Finding::unknown(Kind::PullRequest, Detail::OverBudget); numbers.len()]);
    };
    let subjects = checkout.repo.subjects(checkout.head, MOST_SUBJECTS)?;
    let mut merges = HashMap::new();
    for (id, subject) in subjects.iter().filter(|(_, subject)| subject.contains(['#', '!'])) {
        // A commit that only talks of a pull request, such as one that records it in a note, did not bring it.
        let is_merge = checkout.repo.commit(*id)?.parents.len() > 1;
        for citation in note::citations(subject) {
            if let Citation::PullRequest { number, .. } = citation
                && (is_merge || subject.ends_with(&format!("(#{number})")))
            {
                merges.insert(number, *id);
            }
        }
    }
    let is_whole = subjects.len() < MOST_SUBJECTS && !checkout.repo.is_shallow();
    let commits: Vec<Oid> = numbers.iter().filter_map(|number| merges.get(number).copied()).collect();
    let later = scene.then.map(|then| checkout.repo.lacking(&commits, Holder::Commit(then))).transpose()?;
    let finding = |number| match merges.get(number) {
        Some(id) => Finding {
            commit: Some(*id),
            was_there: later.as_ref().map(|later| !later.contains(id)),
            ..Finding::new(Kind::PullRequest, State::Present)
        },
        None if is_whole => Finding::new(Kind::PullRequest, State::Absent),
        None => Finding::unknown(Kind::PullRequest, Detail::NoHistory),
    };
    Ok(numbers.iter().map(finding).collect())
}
