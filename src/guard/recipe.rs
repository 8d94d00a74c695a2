//! The `redact --commits` command that takes a blocked push's leaks out of its commits.

use std::collections::HashSet;

use super::remedy::Request;
use super::remote::Remote;
use super::{Push, Ruling};
use crate::arrange::distinct;
use crate::error::Result;
use crate::git::{Oid, Repo, Revisions};

/// `None` if no commit of the user's own is at fault. `has_answered` tells whether the remote said what it has.
pub(super) fn choose(
    repo: &Repo,
    push: &Push,
    remote: &Remote,
    has_answered: bool,
    ruling: &Ruling,
) -> Result<Option<Request>> {
    let leaky = ruling.committed.iter().filter_map(|found| found.commit);
    let offenders: HashSet<Oid> = leaky.chain(ruling.unshared.iter().filter_map(|version| version.commit)).collect();
    if offenders.is_empty() {
        return Ok(None);
    }
    let mut request = Request { drop_handoff: !ruling.unshared.is_empty(), ..Request::default() };
    for update in &push.updates {
        let Some(tip) = update.new.map(|new| repo.peel_to_commit(new)).transpose()?.flatten() else { continue };
        if !repo.range(&remote.lacks(&[tip]))?.commits.iter().any(|commit| offenders.contains(commit)) {
            continue;
        }
        request.refs.extend(match repo.reference(&update.name)?.filter(|_| update.name.starts_with("refs/")) {
            Some(_) => Some(update.name.clone()),
            None => ref_with(repo, tip)?,
        });
        // The remedy will get no answer either, and must not rewrite what only git's word shows to be published.
        if let Some(old) = update.old.filter(|&old| !has_answered && remote.tips().any(|known| known == old))
            && !repo.range(&Revisions::of([old]).unpublished().newest(1))?.commits.is_empty()
        {
            request.published.push(format!("{old:.12}"));
        }
    }
    request.refs = distinct(request.refs);
    if repo.remotes()? != remote.name.as_slice() || remote.name.is_none() {
        request.remote = remote.name.clone().or_else(|| push.remote.clone());
    }
    Ok(Some(request).filter(|request| !request.refs.is_empty()))
}

/// For a push of a typed revision: what is checked out, if that has the commit, or else a branch or tag that has.
fn ref_with(repo: &Repo, commit: Oid) -> Result<Option<String>> {
    if repo.range(&Revisions::of([commit]).without(repo.head().commit).newest(1))?.commits.is_empty() {
        return Ok(Some(checked_out(repo)));
    }
    Ok(repo.refs_containing(&[commit])?.into_iter().next())
}

pub(super) fn checked_out(repo: &Repo) -> String {
    repo.head().branch.as_ref().map_or_else(|| "HEAD".to_owned(), |branch| format!("refs/heads/{branch}"))
}
