//! Puts lost work back. Only a file that git could restore is ever changed; any other gets the saved one beside it.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use bstr::{BString, ByteSlice};

use super::sessions;
use crate::arrange::Arrange;
use crate::error::{AtPath, Result};
use crate::git::{Entry, Repo};
use crate::workspace::checkpoints::{Checkpoints, Content, Loss, Mode, OnDisk, Saved, Skipped};
use crate::workspace::files;
use crate::workspace::project::Project;
use crate::workspace::store::Store;

const ASIDE: &str = ".recovered";

pub struct Recovery {
    pub saved: SystemTime,
    /// The branch that the work was done on, if that is not the one checked out.
    pub other_branch: Option<String>,
    pub files: Vec<(BString, Outcome)>,
    /// Files whose saved copy is no longer what was saved: `redact` has taken a secret out.
    pub redacted: Vec<BString>,
    pub never_saved: Vec<Skipped>,
    /// Whether an earlier checkpoint has lost work too.
    pub has_more: bool,
}

pub enum Outcome {
    Restored,
    /// Commits have changed the file since, in other lines.
    Merged,
    Deleted,
    /// Something else is in its place, so the saved file went to this path.
    PutAside(BString),
    /// The work had deleted it, and it has changed since.
    NotDeleted,
}

impl Recovery {
    pub fn is_whole(&self) -> bool {
        !self.files.iter().any(|(_, outcome)| matches!(outcome, Outcome::PutAside(_) | Outcome::NotDeleted))
    }
}

/// `None` if nothing is lost.
pub fn recover(project: &Project, is_dry_run: bool) -> Result<Option<Recovery>> {
    let repo = project.repo()?;
    let _lock = (!is_dry_run).then(|| Store::of(repo).lock()).transpose()?;
    let mut losses = Checkpoints::of(repo)?.losses(&sessions::uncommitted(project)?, |_| true)?;
    // What the brief asks about comes first.
    losses.arrange_by_key(|loss| (!is_open(loss), !sessions::is_of_this_checkout(repo, loss), !loss.is_certain()));
    let mut losses = losses.into_iter();
    let Some(mut loss) = losses.next() else { return Ok(None) };
    let mut recovery = Recovery {
        saved: loss.snapshot.taken,
        other_branch: loss.snapshot.branch.clone().filter(|branch| Some(&**branch) != project.branch()),
        files: Vec::new(),
        redacted: Vec::new(),
        never_saved: loss.snapshot.skipped.clone(),
        has_more: losses.any(|earlier| is_open(&earlier) && earlier.gone().any(|file| !loss.lacks(&file.path))),
    };
    let mut tree = WorkTree { repo, root: &project.root, is_dry_run, deleted: Vec::new() };
    // A deleted file may be in the way of a folder.
    for file in loss.missing().filter(|file| file.content.is_none()) {
        recovery.files.push((file.path.clone(), tree.delete(file)?));
    }
    for (file, content) in loss.missing().filter_map(|file| Some((file, file.content?))) {
        let Some(bytes) = loss.bytes(&content)? else { continue };
        recovery.redacted.extend((Content::of(&bytes, content.mode) != content).then(|| file.path.clone()));
        recovery.files.push((file.path.clone(), tree.put_back(file, &bytes, content.mode)?));
    }
    recovery.files.arrange_by(|(one, _), (other, _)| one.cmp(other));
    if !is_dry_run {
        // The work is back. In an agent's sandbox git's folder is read-only, and the next hook sees to the rest.
        let _ = loss.settle().and_then(|()| sessions::save_work(project));
    }
    Ok(Some(recovery))
}

fn is_open(loss: &Loss) -> bool {
    loss.is_certain() && !loss.snapshot.is_settled
}

struct WorkTree<'a> {
    repo: &'a Repo,
    root: &'a Path,
    is_dry_run: bool,
    /// What a dry run has left in place.
    deleted: Vec<PathBuf>,
}

impl WorkTree<'_> {
    fn delete(&mut self, file: &Saved) -> Result<Outcome> {
        let Some(disk) = OnDisk::at(self.root, &file.path) else { return Ok(Outcome::Deleted) };
        if self.committed_as(&file.path, &disk)?.is_none_or(|entry| Some(entry.id) != file.base()) {
            return Ok(Outcome::NotDeleted);
        }
        if !self.is_dry_run {
            fs::remove_file(&disk.path).writing(&disk.path)?;
            // As git does. It stops at the first folder that holds anything.
            let _ = disk.path.ancestors().skip(1).take_while(|it| *it != self.root).try_for_each(fs::remove_dir);
        }
        self.deleted.push(disk.path);
        Ok(Outcome::Deleted)
    }

    fn put_back(&self, file: &Saved, bytes: &[u8], mode: Mode) -> Result<Outcome> {
        if self.is_free(&file.path) {
            return self.write(&file.path, bytes, mode).map(|()| Outcome::Restored);
        }
        if let Some(disk) = OnDisk::at(self.root, &file.path)
            && let Some(committed) = self.committed_as(&file.path, &disk)?
        {
            if Some(committed.id) == file.base() {
                return self.write(&file.path, bytes, mode).map(|()| Outcome::Restored);
            }
            if let Some(merged) = self.merged(file, &disk, bytes, mode)? {
                return self.write(&file.path, &merged, mode).map(|()| Outcome::Merged);
            }
        }
        let aside = self.aside(&file.path, bytes);
        if self.is_free(&aside) {
            self.write(&aside, bytes, mode)?;
        }
        Ok(Outcome::PutAside(aside))
    }

    /// HEAD's entry, if the disk has exactly that. `git status` would miss an edit to a file assumed unchanged.
    fn committed_as(&self, path: &BString, disk: &OnDisk) -> Result<Option<Entry>> {
        let committed = self.repo.head().commit.map(|head| self.repo.entry(head, path)).transpose()?.flatten();
        let Some(entry) = committed else { return Ok(None) };
        let is_same = disk.read().and_then(|bytes| self.repo.blob_id(&bytes)) == Some(entry.id)
            || (disk.metadata.is_file() && self.repo.hash_files(&[path])? == [entry.id]);
        Ok(is_same.then_some(entry))
    }

    fn merged(&self, file: &Saved, disk: &OnDisk, saved: &[u8], mode: Mode) -> Result<Option<Vec<u8>>> {
        let base = file.base().and_then(|id| self.repo.blob(id, u64::MAX).ok()?);
        match base.zip(disk.read()).filter(|_| mode != Mode::Link && disk.mode() != Mode::Link) {
            Some((base, now)) => self.repo.merge_texts(&now, &base, saved),
            None => Ok(None),
        }
    }

    /// Whether nothing is there, and nothing but folders on the way.
    fn is_free(&self, path: &[u8]) -> bool {
        let is_deleted = |disk: &OnDisk| {
            let mut inside = walkdir::WalkDir::new(&disk.path).follow_root_links(false).into_iter();
            inside.all(|it| {
                it.is_ok_and(|it| it.file_type().is_dir() || self.deleted.iter().any(|gone| gone == it.path()))
            })
        };
        let is_deleted =
            |disk: &OnDisk| self.deleted.iter().any(|gone| gone.starts_with(&disk.path)) && is_deleted(disk);
        let at = |path: &[u8]| OnDisk::at(self.root, path).filter(|disk| !is_deleted(disk));
        let mut folders = path.find_iter("/").filter_map(|end| at(&path[..end]));
        at(path).is_none() && folders.all(|folder| folder.metadata.is_dir())
    }

    /// A free name beside the file, or one that has these bytes from an earlier run. Without its folder, at the top.
    fn aside(&self, path: &BString, bytes: &[u8]) -> BString {
        let is_blocked = |end: usize| OnDisk::at(self.root, &path[..end]).is_some_and(|it| !it.metadata.is_dir());
        let stem = if path.find_iter("/").any(is_blocked) { path.replace("/", "-") } else { path.to_vec() };
        let name = |number: usize| {
            let number = if number == 1 { String::new() } else { format!("-{number}") };
            BString::from([&stem, ASIDE.as_bytes(), number.as_bytes()].concat())
        };
        let fits =
            |name: &BString| OnDisk::at(self.root, name).is_none_or(|disk| disk.read().as_deref() == Some(bytes));
        (1..).map(name).find(fits).unwrap_or_default()
    }

    fn write(&self, path: &BString, bytes: &[u8], mode: Mode) -> Result<()> {
        if self.is_dry_run {
            return Ok(());
        }
        let old = OnDisk::at(self.root, path);
        let full = self.root.join(path.to_path_lossy());
        // A new file takes the place of one of another kind, rather than its permissions.
        if old.is_some_and(|old| old.mode() != mode || mode == Mode::Link) {
            fs::remove_file(&full).writing(&full)?;
        }
        match mode {
            #[cfg(unix)]
            Mode::Link => fs::create_dir_all(full.parent().unwrap_or(self.root))
                .and_then(|()| std::os::unix::fs::symlink(bytes.to_path_lossy(), &full))
                .writing(&full),
            Mode::Executable if !full.exists() => files::write_executable(&full, bytes),
            _ => files::write(&full, bytes),
        }
    }
}
