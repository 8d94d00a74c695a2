//! A project in; the note that speaks for this checkout, read and masked, out.
//!
//! Start at [`find`]. `choice` ranks the notes that are known by their place, and `branch` has those that lie elsewhere.

mod branch;
mod choice;
mod source;

use std::path::{Path, PathBuf};

pub use branch::{in_other_worktrees, of_branch, overtaking, own_instead_of, to_restore};
use bstr::ByteSlice;
pub use choice::Other;
use choice::{Age, Candidate, is_dismissed};
pub use source::{LARGEST_NOTE, Origin, Source};

use super::project::Project;
use super::{files, places};
use crate::arrange::Arrange;
use crate::error::{AtPath, Result};
use crate::git::{StatusQuery, Walk};
use crate::note;

/// With a short walk, as in hooks, only the usual folders are searched and other worktrees are not asked.
pub fn find(project: &Project, walk: Walk) -> Result<Option<Source>> {
    match foremost(project)? {
        Some(source) if !is_dismissed(project, &source) => Ok(Some(source)),
        dismissed => Ok(choice::take_first(&mut the_rest(project, walk, None, dismissed)?)?.map(|(source, _)| source)),
    }
}

/// As [`find`], with the notes that were not chosen. `status` spares git a second walk of the work tree.
pub fn find_among_others(project: &Project, status: &StatusQuery) -> Result<(Option<Source>, Vec<Other>)> {
    let (chosen, rest) = match foremost(project)? {
        Some(source) if !is_dismissed(project, &source) => {
            let age = Age { time: source.written(), commits_since: None };
            (Some((source, age)), choice::ranked(project, Walk::Full, Some(status), Vec::new())?)
        }
        dismissed => {
            let mut rest = the_rest(project, Walk::Full, Some(status), dismissed)?;
            (choice::take_first(&mut rest)?, rest)
        }
    };
    let Some((source, age)) = chosen else {
        let reports = rest.into_iter().map(|report| report.into_other(None));
        return Ok((None, of_superproject(project)?.into_iter().chain(reports).collect()));
    };
    let others = choice::without(rest, &source).into_iter().map(|other| other.into_other(Some(age))).collect();
    Ok((Some(source), others))
}

/// What the protocol puts first: a note that the config names, or else the nearest `latest.md`.
fn foremost(project: &Project) -> Result<Option<Source>> {
    for pattern in &project.config.notes {
        if let Some(source) = newest(project, pattern, Origin::Handover)? {
            return Ok(Some(source));
        }
    }
    for package in packages(project) {
        if let Some(source) = read(project, Origin::Handover, &package.join(places::LATEST))? {
            return Ok(Some(source));
        }
    }
    let Some(latest) = latest(project)? else { return Ok(None) };
    Ok(own_instead_of(project, &latest)?.or(Some(latest)))
}

fn the_rest(
    project: &Project,
    walk: Walk,
    status: Option<&StatusQuery>,
    dismissed: Option<Source>,
) -> Result<Vec<Candidate>> {
    let elsewhere = project.branch().map(|branch| branch::elsewhere(project, branch, walk)).transpose()?.flatten();
    let elsewhere = elsewhere.filter(|_| dismissed.is_none());
    choice::ranked(project, walk, status, elsewhere.into_iter().chain(dismissed).map(Candidate::of).collect())
}

/// The folders from where the user stands up to the root, which is left out.
fn packages(project: &Project) -> impl Iterator<Item = PathBuf> {
    let folders = project.cwd.strip_prefix(&project.root).into_iter().flat_map(Path::ancestors);
    folders.filter(|it| it.parent().is_some() && !places::is_usual_folder(&files::git_path(it))).map(Path::to_owned)
}

/// A submodule without a note is often part of the work that the project around it describes.
fn of_superproject(project: &Project) -> Result<Option<Other>> {
    let Some(root) = project.repo.as_ref().map(|repo| repo.superproject()).transpose()?.flatten() else {
        return Ok(None);
    };
    let usual = places::Finder::new(&root).in_usual_folders(b"");
    let note = usual
        .into_iter()
        .filter(|path| places::is_handover(&project.config, path))
        .min_by_key(|it| it != places::LATEST);
    let up = "../".repeat(project.root.strip_prefix(&root).map_or(0, |below| below.components().count()));
    Ok(note.map(|path| Other {
        written: files::modified(&root.join(path.to_path_lossy())),
        path: [up.as_bytes(), &path].concat().into(),
        branch: None,
        is_newer: true,
    }))
}

pub fn latest(project: &Project) -> Result<Option<Source>> {
    newest(project, places::LATEST, Origin::Handover)
}

/// A file that the user names. It may lie anywhere, but a link inside the project may not lead out.
pub fn named(project: &Project, file: &Path) -> Result<Source> {
    let typed = project.cwd.join(file);
    let real = match project.relative(&typed) {
        Some(relative) => files::within(&project.root, &relative)?,
        None => None,
    };
    let real = real.map_or_else(|| dunce::canonicalize(&typed).reading(file), Ok)?;
    let is_plan = places::is_plan(&files::git_path(real.strip_prefix(&project.root).unwrap_or(&real)));
    follow(project, &project.root, if is_plan { Origin::Plan } else { Origin::Handover }, &real)
}

/// Every plan that can be read. One that cannot is no reason to withhold a brief about another file.
pub fn plans(project: &Project) -> Vec<Source> {
    places::plans().filter_map(|name| newest(project, name, Origin::Plan).ok().flatten()).collect()
}

/// The newest file that spells `pattern`.
fn newest(project: &Project, pattern: &str, origin: Origin) -> Result<Option<Source>> {
    let mut paths = project.finder.find(pattern);
    if pattern.contains('*') {
        // A clone gives all files about the same time, and their names usually start with a date.
        let second = |path: &Path| files::seconds(files::modified(&project.root.join(path)));
        paths.arrange_by_key(|path| std::cmp::Reverse((second(path), path.clone())));
    }
    paths.iter().find_map(|path| read(project, origin, path).transpose()).transpose()
}

fn read(project: &Project, origin: Origin, path: &Path) -> Result<Option<Source>> {
    let real = files::within(&project.root, path)?.filter(|real| !real.is_dir());
    real.map(|real| follow(project, &project.root, origin, &real)).transpose()
}

/// Reads a note, or the sibling that it does nothing but link to.
fn follow(project: &Project, root: &Path, origin: Origin, path: &Path) -> Result<Source> {
    let source = Source::read(project, origin, path)?;
    let (Some(link), Some(folder)) = (note::sole_link(&source.text), path.parent()) else { return Ok(source) };
    let is_sibling = |target: &PathBuf| target.starts_with(folder) && target.is_file() && target != path;
    // "Nothing to do; the last task is in the archive" is the note itself, where that task is named like no note.
    if places::is_archived(link.as_bytes())
        && places::rank(link.as_bytes()).is_none()
        && places::folder_of(&source.path).is_none()
    {
        return Ok(source);
    }
    let spellings = [folder, root].map(|base| base.join(link.as_bytes().to_path_lossy()));
    match spellings.iter().filter_map(|target| files::within(root, target).ok().flatten()).find(is_sibling) {
        Some(target) => Source::read(project, origin, &target),
        None => Ok(source),
    }
}
