//! `redact --commits`: refs in; their unpublished commits copied without the leaks, and a report, out.
//!
//! Start at [`rewrite`]. `treatment` decides what replaces each leaky file, and `checkout` brings the indexes and
//! work trees along. Until the last step only new objects are written, and that step is undone if any part fails.

mod checkout;
mod index;
mod treatment;

use std::collections::HashMap;
use std::path::PathBuf;

use bstr::BString;
use checkout::Checkout;
pub use index::redact_staged;
use treatment::Treatments;

use super::Scope;
use crate::arrange::distinct;
use crate::error::{Error, Result};
use crate::git::{Oid, RefUpdate, Repo, Revisions};
use crate::text::digest;
use crate::workspace::project::Project;
use crate::workspace::store::Store;
use crate::workspace::{files, places};

const MOST_TRACED: usize = 100;

#[derive(Default)]
pub struct Request {
    pub refs: Vec<String>,
    /// Also takes out what the commits add under `.handoff/`.
    pub drop_handoff: bool,
    /// The name or URL to ask what it has; without one, every remote is asked.
    pub remote: Option<String>,
    /// Commits that the user knows to be published.
    pub published: Vec<String>,
}

/// A git command that must end first, and the worktree in which it has stopped.
pub struct Unfinished {
    pub command: &'static str,
    pub worktree: Option<PathBuf>,
}

#[derive(Default)]
pub struct Rewritten {
    pub commits: usize,
    pub moved: Vec<RefUpdate>,
    /// How many commits and tags lost a signature.
    pub unsigned: usize,
    /// The files that left the commits, and the folder with their copies.
    pub taken_out: Option<(Vec<BString>, PathBuf)>,
    /// The files of any work tree that were redacted too.
    pub on_disk: Vec<PathBuf>,
    /// Files that are no notes, and hold one of the same secrets.
    pub also_in: Vec<BString>,
    /// Branches and tags that were not named, and still have the old commits.
    pub left_behind: Vec<String>,
    /// A remote did not say what it has.
    pub is_unconfirmed: bool,
}

/// `Err` inside tells why nothing was done.
pub fn rewrite(project: &Project, request: &Request) -> Result<std::result::Result<Rewritten, Unfinished>> {
    let repo = project.repo()?;
    let refs = distinct(request.refs.iter().map(|name| full_ref(repo, name)).collect::<Result<Vec<_>>>()?);
    let mut checkouts = match Checkout::of_refs(repo, &refs)? {
        Ok(checkouts) => checkouts,
        Err(unfinished) => return Ok(Err(unfinished)),
    };
    let tips = refs.iter().filter_map(|(_, id)| repo.peel_to_commit(*id).transpose()).collect::<Result<Vec<_>>>()?;
    let mut scope = Scope::of(project)?.and_as_configured_in(&tips)?;
    let mut own = Revisions::of(tips).unpublished().without(repo.shallow_edge());
    for commit in &request.published {
        own = own.without([repo.resolve(commit)?.ok_or_else(|| Error::BadRevision(commit.clone()))?]);
    }
    let mut rewritten = Rewritten::default();
    let mut treatments = Treatments::choose(project, &mut scope, &repo.range(&own)?, request.drop_handoff)?;
    if !treatments.is_empty() {
        for remote in if request.remote.is_some() { request.remote.as_slice() } else { repo.remotes()? } {
            for url in repo.push_urls(remote) {
                let answer = repo.ask_remote(&url, Some(remote))?;
                rewritten.is_unconfirmed |= answer.is_none();
                own = own.without(answer.unwrap_or_default());
            }
        }
        treatments = Treatments::choose(project, &mut scope, &repo.range(&own)?, request.drop_handoff)?;
    }
    if treatments.is_empty() {
        return Ok(Ok(Rewritten::default()));
    }

    let (commits, mut copies) = (repo.parents_first(&own)?, HashMap::new());
    for &commit in &commits {
        let copy = repo.copy_commit(commit, &treatments.edits(commit, &copies)?, &copies)?;
        copies.extend((copy != commit).then_some((commit, copy)));
    }
    let replaced: Vec<Oid> = commits.iter().copied().filter(|commit| copies.contains_key(commit)).collect();
    rewritten.commits = replaced.len();
    for (name, from) in refs {
        let to = repo.copy_tags(from, &mut copies)?;
        rewritten.moved.extend((to != from).then_some(RefUpdate { name, from, to }));
    }
    for &original in copies.keys() {
        rewritten.unsigned += usize::from(repo.is_signed(original)?);
    }
    rewritten.also_in = treatments.other_files_with_the_secrets(&commits)?;
    rewritten.left_behind = repo.refs_containing(&replaced[..replaced.len().min(MOST_TRACED)])?;
    rewritten.left_behind.retain(|name| rewritten.moved.iter().all(|moved| moved.name != *name));
    checkouts.iter_mut().try_for_each(|checkout| checkout.prepare(project, &treatments, &copies))?;
    let taken_out = treatments.save_what_is_taken_out()?;
    if request.drop_handoff {
        rewritten.moved.iter().try_for_each(|moved| keep_latest(project, moved))?;
    }
    repo.copy_git_notes(&copies)?;

    if let Err(failure) = checkouts.iter().try_for_each(Checkout::apply).and_then(|()| repo.move_refs(&rewritten.moved))
    {
        checkouts.iter().for_each(Checkout::undo);
        return Err(Error::NothingRewritten(Box::new(failure)));
    }
    rewritten.taken_out = taken_out.map(|(paths, folder)| (paths, folder.keep()));
    rewritten.on_disk = checkouts.iter().flat_map(Checkout::files).collect();
    Ok(Ok(rewritten))
}

/// A branch that is not checked out has its note nowhere but in its commits, and `restore` should find it.
fn keep_latest(project: &Project, moved: &RefUpdate) -> Result<()> {
    let (repo, Some(branch)) = (project.repo()?, moved.name.strip_prefix("refs/heads/")) else { return Ok(()) };
    let entry = repo.entry(moved.from, places::LATEST.as_bytes())?;
    let Some(bytes) = entry.map(|entry| repo.blob(entry.id, u64::MAX)).transpose()?.flatten() else { return Ok(()) };
    let written = files::time(repo.commit(moved.from)?.committed);
    Store::of(repo).keep(Some(branch), &digest::of(&bytes), written, || project.without_secrets(&bytes))
}

fn full_ref(repo: &Repo, name: &str) -> Result<(String, Oid)> {
    let as_typed = match &repo.head().branch {
        Some(branch) if name == "HEAD" => Some(format!("refs/heads/{branch}")),
        _ => Some(name.to_owned()).filter(|name| name == "HEAD" || name.starts_with("refs/")),
    };
    for full in as_typed.into_iter().chain(["heads", "tags"].map(|kind| format!("refs/{kind}/{name}"))) {
        if let Some(id) = repo.reference(&full)? {
            return Ok((full, id));
        }
    }
    Err(Error::BadRevision(name.to_owned()))
}
