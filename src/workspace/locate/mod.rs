//! Decides which note speaks for this checkout.

mod source;

use std::path::{Path, PathBuf};

use bstr::ByteSlice;
pub use source::{LARGEST_NOTE, Origin, Source};

use crate::error::{AtPath, Error, Result};
use crate::project::Project;
use crate::repo::Walk;
use crate::store::{Remark, Store};
use crate::{files, handover, note};

/// The first note in the protocol's order. With a short walk, other worktrees are not asked.
pub fn find(project: &Project, walk: Walk) -> Result<Option<Source>> {
    if let Some(source) = first(project, project.config.notes.iter().map(String::as_str), Origin::Handover)? {
        return Ok(Some(source));
    }
    if let Some(source) = latest(project)? {
        return Ok(Some(source));
    }
    if let Some(source) = project.branch().map(|branch| elsewhere(project, branch, walk)).transpose()?.flatten() {
        return Ok(Some(source));
    }
    match first(project, handover::NOTES, Origin::Handover)? {
        None => first(project, handover::PLANS, Origin::Plan),
        found => Ok(found),
    }
}

pub fn latest(project: &Project) -> Result<Option<Source>> {
    first(project, [handover::LATEST], Origin::Handover)
}

/// A branch's note, wherever it is.
pub fn of_branch(project: &Project, branch: &str) -> Result<Source> {
    let here = find(project, Walk::Full)?.filter(|source| source.branch() == Some(branch));
    if let Some(source) = here.map_or_else(|| elsewhere(project, branch, Walk::Full), |source| Ok(Some(source)))? {
        return Ok(source);
    }
    let kept = Store::of(project.repo()?).newest(Some(branch))?;
    Source::of_kept(project, kept.ok_or_else(|| Error::NoNoteForBranch(branch.to_owned()))?)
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

/// A file that the user names. It may lie anywhere, but a link inside the project may not lead out.
pub fn named(project: &Project, file: &Path) -> Result<Source> {
    let typed = project.cwd.join(file);
    let real = match project.relative(&typed) {
        Some(relative) => files::within(&project.root, &relative)?,
        None => None,
    };
    let real = real.map_or_else(|| dunce::canonicalize(&typed).reading(file), Ok)?;
    let is_plan = handover::is_plan(&files::git_path(real.strip_prefix(&project.root).unwrap_or(&real)));
    follow(project, &project.root, if is_plan { Origin::Plan } else { Origin::Handover }, &real)
}

/// Every plan that can be read. One that cannot is no reason to withhold a brief about another file.
pub fn plans(project: &Project) -> Vec<Source> {
    handover::PLANS.into_iter().filter_map(|name| first(project, [name], Origin::Plan).ok().flatten()).collect()
}

/// The `latest.md` of each other worktree that has one that can be read.
pub fn in_other_worktrees(project: &Project) -> Result<Vec<(PathBuf, Source)>> {
    let read = |root: PathBuf| {
        let path = files::within(&root, Path::new(handover::LATEST)).ok()??;
        let source = follow(project, &root, Origin::OtherWorktree, &path).ok()?;
        Some((root, source))
    };
    Ok(project.repo()?.other_worktrees()?.into_iter().map(|other| other.root).filter_map(read).collect())
}

/// The newer of a branch's kept note and another worktree's note that states this branch.
fn elsewhere(project: &Project, branch: &str, walk: Walk) -> Result<Option<Source>> {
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
    let others =
        others.filter(|source| source.branch() == Some(branch) && !store.has(Remark::Dismissed, &source.digest));
    Ok(others.filter(is_new).max_by_key(|source| source.modified).or(kept))
}

fn first<'a>(project: &Project, patterns: impl IntoIterator<Item = &'a str>, origin: Origin) -> Result<Option<Source>> {
    for pattern in patterns {
        let mut paths = project.finder.find(pattern);
        if pattern.contains('*') {
            // A clone gives all files about the same time, and their names usually start with a date.
            let second = |path: &Path| files::seconds(files::modified(&project.root.join(path)));
            paths.sort_by_cached_key(|path| std::cmp::Reverse((second(path), path.clone())));
        }
        for path in paths {
            if let Some(real) = files::within(&project.root, &path)?.filter(|real| !real.is_dir()) {
                return follow(project, &project.root, origin, &real).map(Some);
            }
        }
    }
    Ok(None)
}

/// Reads a note, or the sibling that it does nothing but link to.
fn follow(project: &Project, root: &Path, origin: Origin, path: &Path) -> Result<Source> {
    let source = Source::read(project, origin, path)?;
    let (Some(link), Some(folder)) = (note::sole_link(&source.text), path.parent()) else { return Ok(source) };
    let is_sibling = |target: &PathBuf| target.starts_with(folder) && target.is_file() && target != path;
    let spellings = [folder, root].map(|base| base.join(link.as_bytes().to_path_lossy()));
    match spellings.iter().filter_map(|target| files::within(root, target).ok().flatten()).find(is_sibling) {
        Some(target) => Source::read(project, origin, &target),
        None => Ok(source),
    }
}
