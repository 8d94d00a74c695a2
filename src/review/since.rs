//! What happened after a note was written: commits, uncommitted work and stashes.

use std::collections::HashSet;

use bstr::{BString, ByteSlice};

use super::names::{Kind, Name, Scene, State};
use crate::error::Result;
use crate::git::{Holder, Oid, Status, Touch};
use crate::guard::ignore;
use crate::workspace::{files, places};

const LATEST: usize = 5;
/// The files of this many cited commits count as named.
const MOST_CITED: usize = 100;

/// One commit after the note, with what it did to other files than handover files.
pub struct Work<'a> {
    pub commit: Oid,
    pub touches: Vec<&'a Touch>,
}

#[derive(Clone, Debug, Default)]
pub struct Since {
    /// Without merges, and without the commits that touch only handover files.
    pub commits: usize,
    /// Those of them that touch what the note names.
    pub related: usize,
    /// Newest first, with their subjects.
    pub latest: Vec<(Oid, String)>,
    pub uncommitted: Vec<BString>,
    pub stashes: usize,
    /// Whether the newest stash is younger than the note.
    pub has_new_stash: bool,
}

/// The work since the note, oldest first. There is none for a hook, or where the note's time cannot be placed.
pub fn work<'a>(scene: &'a Scene) -> Result<Vec<Work<'a>>> {
    let Some(repo) = scene.repo().filter(|_| !scene.is_hook()) else { return Ok(Vec::new()) };
    let touches = match scene.since() {
        Err(error) if error.is_missing_object() => &[],
        touches => touches?,
    };
    let is_work = |touch: &&Touch| {
        touch.new_path != scene.source.path && !places::is_handover(&scene.project.config, &touch.new_path)
    };
    let mut work: Vec<Work> = touches
        .chunk_by(|a, b| a.commit == b.commit)
        .map(|touches| Work { commit: touches[0].commit, touches: touches.iter().filter(is_work).collect() })
        .filter(|work| !work.touches.is_empty())
        .collect();
    // After a rebase or a squash, the note's own commits come again under new ids.
    if let Some(copy) = &scene.standing.copy {
        let commits: Vec<Oid> = work.iter().map(|work| work.commit).collect();
        let later = repo.lacking(&commits, Holder::Commit(copy.holder))?;
        work.retain(|work| later.contains(&work.commit));
    }
    Ok(work)
}

impl Since {
    pub fn of(scene: &Scene, work: &[Work], names: &[Name], status: &[Status]) -> Result<Since> {
        let Some(repo) = scene.repo().filter(|_| !scene.is_hook()) else { return Ok(Since::default()) };
        let named = Named::by(names);
        let cited = names.iter().filter(|name| name.kind == Kind::Commit).filter_map(|name| name.commit);
        // A shallow or partial clone may lack what a commit is compared with.
        let cited = cited.take(MOST_CITED).flat_map(|commit| repo.changes(commit).unwrap_or_default());
        let cited_files: HashSet<BString> = cited.map(|file| file.path).collect();
        let is_related = |work: &&Work| {
            named.is_touched_by(work) || work.touches.iter().any(|touch| cited_files.contains(&touch.old_path))
        };
        let subject = |work: &Work| Ok((work.commit, repo.commit(work.commit)?.subject.clone()));
        let stashes = repo.stash_times()?;
        Ok(Since {
            commits: work.len(),
            related: work.iter().filter(is_related).count(),
            latest: work.iter().rev().take(LATEST).map(subject).collect::<Result<_>>()?,
            uncommitted: ignore::uncommitted_work(scene.project, status)?,
            stashes: stashes.len(),
            has_new_stash: stashes.iter().any(|&time| time >= files::seconds(scene.source.written())),
        })
    }
}

/// The files and folders that some names stand for, and the commits that changed their symbols.
pub struct Named<'a> {
    paths: HashSet<&'a [u8]>,
    commits: HashSet<Oid>,
}

impl<'a> Named<'a> {
    pub fn by(names: &'a [Name]) -> Named<'a> {
        let paths = names.iter().filter(|name| name.kind == Kind::Path);
        let is_altered = |name: &&Name| name.state != State::Present || name.was_there == Some(false);
        let in_code = names.iter().filter(|name| matches!(name.kind, Kind::Symbol | Kind::Script));
        Named {
            paths: paths.flat_map(|name| name.places.iter().chain(&name.path)).map(|path| path.as_slice()).collect(),
            commits: in_code.filter(is_altered).filter_map(|name| name.commit).collect(),
        }
    }

    pub fn is_touched_by(&self, work: &Work) -> bool {
        let has = |path: &BString| {
            let mut folders = path.find_iter("/").map(|end| &path[..end]);
            self.paths.contains(path.as_slice()) || folders.any(|folder| self.paths.contains(folder))
        };
        self.commits.contains(&work.commit) || work.touches.iter().any(|it| has(&it.old_path) || has(&it.new_path))
    }
}
