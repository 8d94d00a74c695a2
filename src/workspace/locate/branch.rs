//! A branch's note when it is no file of this work tree: kept, in another worktree, or committed on a ref.

use std::path::{Path, PathBuf};

use bstr::ByteSlice;

use super::choice::WEEKS;
use super::{LARGEST_NOTE, Origin, Source};
use crate::error::{Error, Result};
use crate::git::Walk;
use crate::workspace::files;
use crate::workspace::places::{self, Finder, LATEST};
use crate::workspace::project::Project;
use crate::workspace::store::{Filing, Remark, Store};

/// A branch's note, wherever it is.
pub fn of_branch(project: &Project, branch: &str) -> Result<Source> {
    let is_its = |source: &Source| source.branch() == Some(branch);
    if let Some(source) = super::find(project, Walk::Full)?.filter(is_its).or(super::latest(project)?.filter(is_its)) {
        return Ok(source);
    }
    if let Some(source) = elsewhere(project, branch, Walk::Full)? {
        return Ok(source);
    }
    match Store::of(project.repo()?).newest(Some(branch))? {
        Some(kept) => Source::of_kept(project, kept),
        None => committed_on(project, branch)?.ok_or_else(|| Error::NoNoteForBranch(branch.to_owned())),
    }
}

/// The note that `restore` brings back. An empty name asks for the one that states no branch.
pub fn to_restore(project: &Project, asked: Option<&str>) -> Result<Source> {
    let store = Store::of(project.repo()?);
    if let Some(branch) = asked.or(project.branch()).filter(|branch| !branch.is_empty()) {
        if let Some(source) = elsewhere(project, branch, Walk::Full)? {
            return Ok(source);
        }
        // A dismissed note is given when asked for; that of an earlier branch of this name only if it is named.
        match store.newest(Some(branch))? {
            Some(kept) if asked.is_some() || !store.is_of_earlier_branch(&kept)? => {
                return Source::of_kept(project, kept);
            }
            _ if asked.is_some() => return Err(Error::NoNoteForBranch(branch.to_owned())),
            _ => {}
        }
    }
    Source::of_kept(project, store.newest(None)?.ok_or(Error::NothingKept)?)
}

/// This branch's kept note, if that should stand in for `latest`, which another branch left or another clone overtook.
pub fn own_instead_of(project: &Project, latest: &Source) -> Result<Option<Source>> {
    let (Some(repo), Some(branch), Some(stated)) = (&project.repo, project.branch(), latest.branch()) else {
        return Ok(None);
    };
    let store = Store::of(repo);
    if branch == stated {
        return overtaking(project, latest);
    }
    if latest.is_committed(project)? || store.was_restored(branch, &latest.identity()) {
        return Ok(None);
    }
    let own = store.offered(branch)?.map(|kept| Source::of_kept(project, kept)).transpose()?;
    Ok(own.filter(|own| !latest.written().duration_since(own.written()).is_ok_and(|gap| gap >= WEEKS)))
}

/// The note that `sync` brought for the branch of `latest`, if that is the newer one.
pub fn overtaking(project: &Project, latest: &Source) -> Result<Option<Source>> {
    let (Some(repo), Some(branch)) = (&project.repo, latest.branch()) else { return Ok(None) };
    let store = Store::of(repo);
    // A damaged copy is no reason to withhold the file.
    let newest = store.newest(Some(branch)).ok().flatten();
    let Some(synced) = newest.filter(|kept| kept.synced().is_some() && kept.digest() != latest.digest) else {
        return Ok(None);
    };
    // `sync` has ruled on a note that is kept. An edit since is the newer, whatever the other machine's clock says.
    let is_kept = store.filing_of(Some(branch), &latest.digest)? == Filing::Filed;
    if !is_kept && latest.modified > synced.written().min(synced.kept()) || latest.is_committed(project)? {
        return Ok(None);
    }
    store.offered(branch)?.map(|kept| Source::of_kept(project, kept)).transpose()
}

/// The note of each other worktree that has one that can be read.
pub fn in_other_worktrees(project: &Project) -> Result<Vec<(PathBuf, Source)>> {
    let mut notes = Vec::new();
    for other in project.repo()?.other_worktrees()? {
        let root = other.root;
        let best = || best_of(Finder::new(&root).in_usual_folders(b"")).map(|path| path.to_path_lossy().into_owned());
        let path = Some(PathBuf::from(LATEST)).filter(|latest| root.join(latest).exists()).or_else(best);
        let real = path.and_then(|path| files::within(&root, &path).ok()?);
        let Some(Ok(mut source)) = real.map(|real| super::follow(project, &root, Origin::OtherWorktree, &real)) else {
            continue;
        };
        if places::folder_of(&source.path).is_none() {
            source.note.branch = source.note.branch.or(other.head.branch);
        }
        notes.push((root, source));
    }
    Ok(notes)
}

/// The newer of a branch's kept note and another worktree's note that states this branch.
pub(super) fn elsewhere(project: &Project, branch: &str, walk: Walk) -> Result<Option<Source>> {
    let store = Store::of(project.repo()?);
    let kept = store.offered(branch)?.map(|kept| Source::of_kept(project, kept)).transpose()?;
    if walk == Walk::Short {
        return Ok(kept);
    }
    // The store has already ruled on a note that it keeps.
    let newest = store.newest(Some(branch))?;
    let is_new = |source: &Source| {
        newest.as_ref().is_none_or(|newest| newest.digest() != source.digest && newest.written() < source.modified)
    };
    let others = in_other_worktrees(project)?.into_iter().map(|(_, source)| source);
    let others = others.filter(|source| {
        source.branch() == Some(branch)
            && places::folder_of(&source.path).is_some()
            && !store.has(Remark::Dismissed, &source.digest)
    });
    Ok(others.filter(is_new).max_by_key(|source| source.modified).or(kept))
}

/// The best note in a commit. What it does not state of its branch and head is taken from the ref.
fn committed_on(project: &Project, name: &str) -> Result<Option<Source>> {
    let repo = project.repo()?;
    let named = repo.resolve(name)?.or(repo.remote_tips(name)?.pop());
    let Some(tip) = named.map(|id| repo.peel_to_commit(id)).transpose()?.flatten() else { return Ok(None) };
    let files = repo.files(tip)?;
    let first =
        project.config.notes.iter().map(String::as_str).chain([LATEST]).find(|it| files.contains(&(*it).into()));
    let Some(path) = first.map(Into::into).or_else(|| best_of(files)) else { return Ok(None) };
    let Some(entry) = repo.entry(tip, &path)?.filter(|entry| !entry.is_link()) else { return Ok(None) };
    let bytes = repo.blob(entry.id, LARGEST_NOTE)?.ok_or_else(|| Error::NoteTooLarge(path.to_string()))?;
    let commit = repo.last_change(tip, &path, None, Walk::Full)?.unwrap_or(tip);
    let written = files::time(repo.commit(commit)?.committed);
    let mut source = Source::parse(project, Origin::OtherRef, Path::new(&*path.to_path_lossy()), bytes, written)?;
    let branch = repo.remotes()?.iter().find_map(|remote| name.strip_prefix(remote)?.strip_prefix('/')).unwrap_or(name);
    source.note.branch.get_or_insert_with(|| branch.to_owned());
    source.note.head.get_or_insert_with(|| commit.to_string());
    Ok(Some(source))
}

/// By place alone. Of dated names, the last is the newest.
fn best_of(paths: Vec<bstr::BString>) -> Option<bstr::BString> {
    let ranked = paths.into_iter().filter_map(|path| Some((places::rank(&path)?, std::cmp::Reverse(path))));
    ranked.filter(|(rank, _)| rank.is_a_current_note()).min().map(|(_, path)| path.0)
}
