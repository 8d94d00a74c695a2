//! Takes secrets and personal paths out of files and kept copies, and keeps the chain of notes whole.

use std::collections::HashMap;
use std::path::PathBuf;

use bstr::{BString, ByteSlice};

use super::write::{self, chain};
use crate::arrange::distinct;
use crate::error::{AtPath, Error, Result};
use crate::secrets::{Kind, Redaction};
use crate::text::{digest, encoding};
use crate::workspace::checkpoints::Checkpoints;
use crate::workspace::files;
use crate::workspace::places::Reach;
use crate::workspace::project::Project;
use crate::workspace::store::{Kept, Store};

#[derive(Default)]
pub struct Request<'a> {
    /// Without any, every handover file and kept copy.
    pub paths: &'a [PathBuf],
    /// Whether findings of low confidence go too.
    pub all: bool,
    pub is_dry_run: bool,
}

#[derive(Default)]
pub struct Report {
    pub changes: Vec<Change>,
    pub binaries: Vec<Binary>,
    /// One for each file that could not be read or written. The others are done all the same.
    pub failures: Vec<Error>,
    /// Files that somebody else changed meanwhile, and that were left to them.
    pub contested: Vec<PathBuf>,
}

/// A file with leaks that was left alone, since an edit would break it.
pub struct Binary {
    pub path: PathBuf,
    pub secrets: usize,
    pub paths: usize,
}

/// One file as it is and as it would be.
pub struct Change {
    pub path: PathBuf,
    pub old: Vec<u8>,
    pub new: Vec<u8>,
    pub secrets: usize,
    pub paths: usize,
    pub kept: Option<Kept>,
    /// In a checkpoint: the files that this is a copy of, or none for a request or an answer.
    pub originals: Option<Vec<BString>>,
}

pub fn redact(project: &Project, request: &Request) -> Result<Report> {
    project.require_work_tree()?;
    // Outside git the lock would leave a folder behind.
    let _lock = (!request.is_dry_run && project.repo.is_some()).then(|| write::lock(project)).transpose()?;
    let mut report = Report::default();
    let mut changes = plan(project, request, &mut report)?;
    for (index, earlier) in oldest_first(&changes) {
        // A note's digest covers its own link, so a change ripples from the older notes to the newer ones.
        if let Some(earlier) = earlier.filter(|_| !encoding::is_binary(&changes[index].old)) {
            let (old, new) = (digest::of(&changes[earlier].old), digest::of(&changes[earlier].new));
            changes[index].new = changes[index].new.replacen(old, new, 1);
        }
        let change = &mut changes[index];
        if change.new != change.old && !request.is_dry_run {
            match change.apply() {
                Ok(true) => continue,
                Ok(false) => report.contested.push(change.path.clone()),
                Err(failure) => report.failures.push(failure),
            }
            change.new.clone_from(&change.old);
        }
    }
    changes.retain(|change| change.new != change.old);
    Ok(Report { changes, ..report })
}

/// Notes that were not chosen take part too, unchanged, since their links may need mending.
fn plan(project: &Project, request: &Request, report: &mut Report) -> Result<Vec<Change>> {
    let takes_all = request.paths.is_empty();
    let own = project.finder.guarded_files(&project.config, if takes_all { Reach::Everywhere } else { Reach::Top })?;
    let mut chosen = Vec::new();
    for path in crate::guard::below(&project.cwd, request.paths)? {
        chosen.push(dunce::canonicalize(project.cwd.join(&path)).reading(&path)?);
    }
    let chosen = distinct(chosen);
    let redaction = Redaction { low: request.all, ..project.full_redaction() };
    let others = own.iter().map(|path| project.root.join(path)).filter(|path| chosen.binary_search(path).is_err());
    let mut changes: Vec<Change> = Vec::new();
    for (path, is_chosen) in chosen.iter().map(|path| (path.clone(), true)).chain(others.map(|path| (path, takes_all)))
    {
        let change = files::read(&path).map(|bytes| Change::none(path, bytes, None));
        changes.extend(report.consider(project, change, is_chosen.then_some(&redaction)));
    }
    if takes_all {
        let only_secrets = Redaction { paths: false, ..redaction.clone() };
        for path in crate::guard::agents_files(project)?.iter().filter(|path| !own.contains(path)) {
            let path = project.root.join(path);
            let change = files::read(&path).map(|bytes| Change::none(path, bytes, None));
            changes.extend(report.consider(project, change, Some(&only_secrets)));
        }
    }
    let copies = project.repo.as_ref().map(|repo| Store::of(repo).paths_of_copies()).transpose()?;
    for path in copies.unwrap_or_default() {
        let copy = Kept::read(&path).map(|kept| Change::none(path, kept.bytes.clone(), Some(kept)));
        let is_original = |it: &Change| it.new != it.old && copy.as_ref().is_ok_and(|copy| copy.is_copy_of(it));
        let is_chosen = takes_all || changes.iter().any(is_original);
        changes.extend(report.consider(project, copy, is_chosen.then_some(&redaction)));
    }
    // Saved work has to come back as it was, so its paths stay.
    let redaction = Redaction { paths: false, ..redaction };
    let is_chosen = |path: &BString| chosen.binary_search(&project.root.join(path.to_path_lossy())).is_ok();
    let texts = project.repo.as_ref().map(|repo| Checkpoints::of(repo)?.texts());
    let texts = texts.and_then(|texts| texts.map_err(|failure| report.failures.push(failure)).ok()).unwrap_or_default();
    for text in texts.into_iter().filter(|text| takes_all || text.originals.iter().any(is_chosen)) {
        let originals = Some(text.originals);
        let copy = files::read(&text.path).map(|bytes| Change { originals, ..Change::none(text.path, bytes, None) });
        changes.extend(report.consider(project, copy, Some(&redaction)).filter(|change| change.new != change.old));
    }
    Ok(changes)
}

impl Report {
    fn consider(&mut self, project: &Project, file: Result<Change>, redaction: Option<&Redaction>) -> Option<Change> {
        let Some(redaction) = redaction else { return file.ok() };
        let file = file.map_err(|failure| self.failures.push(failure)).ok()?;
        if !encoding::is_binary(&file.old) {
            let redacted = project.scanner().redact(&file.old, redaction);
            return Some(Change { new: redacted.bytes, secrets: redacted.secrets, paths: redacted.paths, ..file });
        }
        let leaks = project.scanner().scan(&file.old).leaks.into_iter().filter(|leak| redaction.low || leak.blocks());
        let leaks = leaks.filter(|leak| redaction.paths || leak.kind == Kind::Secret);
        let (secrets, paths): (Vec<_>, Vec<_>) = leaks.partition(|leak| leak.kind == Kind::Secret);
        let binary = Binary { path: file.path, secrets: secrets.len(), paths: paths.len() };
        self.binaries.extend((binary.secrets + binary.paths > 0).then_some(binary));
        None
    }
}

impl Change {
    fn none(path: PathBuf, old: Vec<u8>, kept: Option<Kept>) -> Change {
        Change { path, new: old.clone(), old, secrets: 0, paths: 0, kept, originals: None }
    }

    /// A kept copy may have lost its secrets already, and still has the digest of its original.
    fn is_copy_of(&self, file: &Change) -> bool {
        self.old == file.old || self.kept.as_ref().is_some_and(|kept| kept.digest() == digest::of(&file.old))
    }

    /// Tells whether the file was still as it had been read. A note keeps its modification time, which anchors it if
    /// it states no head.
    fn apply(&mut self) -> Result<bool> {
        let path = &self.path;
        match &mut self.kept {
            Some(kept) => {
                kept.bytes.clone_from(&self.new);
                kept.save().map(|()| true)
            }
            None if files::read(path)? != self.old => Ok(false),
            None => files::write_dated(path, &self.new, files::modified(path)).map(|()| true),
        }
    }
}

/// Each change's index, after that of the note that it links to, which comes with it.
fn oldest_first(changes: &[Change]) -> Vec<(usize, Option<usize>)> {
    // Of an archive and its kept copy, the archive comes first, and is the one that a link means.
    let by_digest: HashMap<String, usize> =
        changes.iter().enumerate().rev().map(|(index, it)| (digest::of(&it.old), index)).collect();
    let earlier = |index: usize| by_digest.get(chain::linked_digest(&changes[index].old)?).copied();
    let (mut order, mut placed) = (Vec::new(), vec![false; changes.len()]);
    for start in 0..changes.len() {
        let is_new = |&index: &usize| !std::mem::replace(&mut placed[index], true);
        let newest_first: Vec<usize> =
            std::iter::successors(Some(start), |&index| earlier(index)).take_while(is_new).collect();
        order.extend(newest_first.into_iter().rev().map(|index| (index, earlier(index))));
    }
    order
}
