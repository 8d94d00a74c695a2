//! Scans files on disk, on every core when there are many.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use walkdir::WalkDir;

use super::Sweep;
use crate::arrange::Arrange;
use crate::cores;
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

/// The regular files that typed paths stand for. Links inside a folder are not followed, and git's own folder is left out.
pub fn below(base: &Path, typed: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for path in typed {
        let metadata = base.join(path).metadata().reading(path)?;
        if !metadata.is_dir() {
            paths.push(metadata.is_file().then(|| path.clone()).ok_or_else(|| Error::NotAFile(path.clone()))?);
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
        // Folder by folder: the separator sorts before all else.
        let key = |byte: &u8| if std::path::is_separator(char::from(*byte)) { 0 } else { *byte };
        paths[start..].arrange_by_key(|path| path.as_os_str().as_encoded_bytes().iter().map(key).collect::<Vec<u8>>());
    }
    Ok(paths)
}

/// A file that cannot be read counts as empty here, and is reported when it is scanned.
pub fn total_size(base: &Path, paths: &[PathBuf]) -> u64 {
    paths.iter().map(|path| base.join(path).metadata().map_or(0, |metadata| metadata.len())).sum()
}

/// `paths` must be regular files, since opening a pipe would wait. `scanned` hears how many more bytes are done.
pub fn in_files(scanner: &Scanner, base: &Path, paths: &[PathBuf], scanned: &(dyn Fn(u64) + Sync)) -> Result<Sweep> {
    let is_much = paths.len() >= MANY_FILES || paths.len() > 1 && total_size(base, paths) > WORTH_A_THREAD;
    let scan = |path: &PathBuf| scan_file(scanner, &base.join(path), scanned).reading(path);
    let scans = if is_much { cores::each(paths, scan) } else { paths.iter().map(scan).collect() };
    let mut sweep = Sweep::default();
    for (path, scan) in paths.iter().zip(scans) {
        sweep.add(&files::git_path(path), None, scan?);
    }
    Ok(sweep)
}

fn scan_file(scanner: &Scanner, path: &Path, scanned: &dyn Fn(u64)) -> io::Result<Scan> {
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    if metadata.len() > SMALL_FILE {
        return scanner.scan_reader(Counted { file, scanned });
    }
    let bytes = files::read_opened(file, &metadata, u64::MAX)?;
    scanned(bytes.len() as u64);
    Ok(scanner.scan(&bytes))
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
