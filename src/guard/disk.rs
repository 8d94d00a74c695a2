//! Scans files on disk, on every core when there are many.

use std::fs::File;
use std::io::{self, Read};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use bstr::ByteSlice;
use walkdir::WalkDir;

use super::Sweep;
use crate::arrange::Arrange;
use crate::error::{AtPath, Error, Result};
use crate::secrets::{Scan, Scanner};
use crate::workspace::files;
use crate::workspace::places::{self, Reach, Role};
use crate::workspace::project::Project;

/// A thread costs about as much as scanning this many bytes.
const WORTH_A_THREAD: u64 = 256 << 10;
const MANY_FILES: usize = 100;
const SMALL_FILE: u64 = 1 << 20;

/// The handover files of the work tree, ignored or not.
pub fn work_tree(project: &Project) -> Result<Sweep> {
    in_notes(project, &project.finder.guarded_files(&project.config, Reach::Everywhere)?)
}

pub(super) fn in_notes(project: &Project, paths: &[PathBuf]) -> Result<Sweep> {
    if paths.is_empty() { Ok(Sweep::default()) } else { in_files(project.scanner(), &project.root, paths, &|_| ()) }
}

/// The agents' files that git tracks. Others, such as local settings, are where secrets belong.
pub fn agents_files(project: &Project) -> Result<Vec<PathBuf>> {
    let index = project.repo.as_ref().map(|repo| repo.index(&[])).transpose()?.unwrap_or_default();
    let chosen = index.iter().filter(|(path, _)| places::role(&project.config, path) == Some(Role::Agent));
    let mut paths: Vec<PathBuf> = chosen.map(|(path, _)| path.to_path_lossy().into_owned()).collect();
    paths.retain(|path| files::entry_within(&project.root, path).is_some_and(|(_, metadata)| metadata.is_file()));
    paths.dedup();
    Ok(paths)
}

/// The files that typed paths stand for. Links inside a folder are not followed, and git's own folder is left out.
pub fn below(base: &Path, typed: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for path in typed {
        if !base.join(path).metadata().reading(path)?.is_dir() {
            paths.push(path.clone());
            continue;
        }
        let (folder, start) = (base.join(path), paths.len());
        let shown = if path == Path::new(".") { Path::new("") } else { path };
        // The folders down to the current entry, as they are shown.
        let mut above = vec![shown.to_owned()];
        for entry in WalkDir::new(folder).min_depth(1).into_iter().filter_entry(|entry| entry.file_name() != ".git") {
            let entry = entry.map_err(|error| places::walk_error(base, error))?;
            above.truncate(entry.depth());
            let spelled = above.last().ok_or(Error::Bug)?.join(entry.file_name());
            if entry.file_type().is_file() { paths.push(spelled) } else { above.push(spelled) }
        }
        paths[start..].arrange_by_key(|path| files::git_path(path).replace("/", "\0"));
    }
    Ok(paths)
}

/// `scanned` hears how many more bytes are done.
pub fn in_files(scanner: &Scanner, base: &Path, paths: &[PathBuf], scanned: &(dyn Fn(u64) + Sync)) -> Result<Sweep> {
    let next = AtomicUsize::new(0);
    let scan_next = || {
        let index = next.fetch_add(1, Ordering::Relaxed);
        let (size, scan) = match scan_file(scanner, base, paths.get(index)?, scanned) {
            Ok((size, scan)) => (size, Ok(scan)),
            Err(error) => (0, Err(error)),
        };
        Some((index, size, scan))
    };
    let mut scans = Vec::new();
    let is_large = |index: usize| {
        paths.get(index).is_some_and(|path| base.join(path).metadata().is_ok_and(|it| it.len() > WORTH_A_THREAD))
    };
    let mut done = 0;
    while paths.len() < MANY_FILES && done < WORTH_A_THREAD && !is_large(scans.len()) {
        let Some(scan) = scan_next() else { break };
        done += scan.1;
        scans.push(scan);
    }
    let left = paths.len() - scans.len();
    if left > 0 {
        thread::scope(|scope| {
            let work = || std::iter::from_fn(&scan_next).collect::<Vec<_>>();
            let threads = thread::available_parallelism().map_or(1, NonZero::get).min(left);
            let others: Vec<_> =
                (1..threads).filter_map(|_| thread::Builder::new().spawn_scoped(scope, work).ok()).collect();
            scans.extend(work());
            others.into_iter().try_for_each(|other| other.join().map(|more| scans.extend(more)).map_err(|_| Error::Bug))
        })?;
    }
    scans.arrange_by_key(|(index, ..)| *index);
    let mut sweep = Sweep::default();
    for (path, (.., scan)) in paths.iter().zip(scans) {
        sweep.add(&files::git_path(path), None, scan?);
    }
    Ok(sweep)
}

fn scan_file(scanner: &Scanner, base: &Path, path: &Path, scanned: &dyn Fn(u64)) -> Result<(u64, Scan)> {
    let full = base.join(path);
    let attempt = || {
        let (file, metadata) = files::open(&full)?;
        if metadata.len() > SMALL_FILE {
            return Ok((metadata.len(), scanner.scan_reader(Counted { file, scanned }).reading(path)?));
        }
        let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
        // A plain file would be asked for its size again.
        scanned(file.take(u64::MAX).read_to_end(&mut bytes).reading(path)? as u64);
        Ok((metadata.len(), scanner.scan(&bytes)))
    };
    attempt().map_err(|error| match error {
        Error::Io { access, cause, .. } => Error::Io { access, path: path.to_owned(), cause },
        Error::NotAFile(_) => Error::NotAFile(path.to_owned()),
        other => other,
    })
}

struct Counted<'a> {
    file: File,
    scanned: &'a dyn Fn(u64),
}

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file.read(buffer).inspect(|&length| (self.scanned)(length as u64))
    }
}
