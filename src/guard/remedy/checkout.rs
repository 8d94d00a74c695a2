//! Brings a worktree's index and files along when its branch is rewritten. Only the leaks in them change.

use std::collections::HashMap;
use std::path::PathBuf;

use bstr::ByteSlice;

use super::Unfinished;
use super::treatment::Treatments;
use crate::error::Result;
use crate::git::{Entry, Git, Oid, Repo, Staged};
use crate::workspace::files;
use crate::workspace::project::Project;

pub(super) struct Checkout {
    root: PathBuf,
    git: Git,
    head: Oid,
    /// Each file of the index as it is, and what it becomes.
    index: Vec<(Staged, Option<Entry>)>,
    files: Vec<FileChange>,
}

struct FileChange {
    path: PathBuf,
    old: Vec<u8>,
    new: Vec<u8>,
}

impl Checkout {
    /// The worktrees that have one of `refs` checked out; `Err` inside if a git command is under way there, or here.
    pub fn of_refs(repo: &Repo, refs: &[(String, Oid)]) -> Result<std::result::Result<Vec<Checkout>, Unfinished>> {
        let is_named = |name: &str| refs.iter().any(|(named, _)| named == name);
        let is_branch_named = |branch: &String| is_named(&format!("refs/heads/{branch}"));
        let here = repo.root().map(|root| (root.to_owned(), repo.head().clone(), repo.git().clone(), true));
        let others = repo.other_worktrees()?.into_iter();
        let others = others.map(|other| (other.root.clone(), other.head, Git::elsewhere(&other.root), false));
        let mut checkouts = Vec::new();
        for (root, head, git, is_here) in here.into_iter().chain(others) {
            let moves = head.branch.as_ref().map_or(is_here && is_named("HEAD"), is_branch_named);
            if let Some(sequence) = git.sequence()?
                && (is_here || moves || sequence.branches.iter().any(is_branch_named))
            {
                return Ok(Err(Unfinished { command: sequence.command, worktree: (!is_here).then_some(root) }));
            }
            let checkout = |head| Checkout { root, git, head, index: Vec::new(), files: Vec::new() };
            checkouts.extend(head.commit.filter(|_| moves).map(checkout));
        }
        Ok(Ok(checkouts))
    }

    pub fn prepare(&mut self, project: &Project, treatments: &Treatments, copies: &HashMap<Oid, Oid>) -> Result<()> {
        let (repo, Some(&copy)) = (project.repo()?, copies.get(&self.head)) else { return Ok(()) };
        let paths = treatments.paths();
        for staged in self.git.staged(&paths)? {
            let entry = if repo.entry(self.head, &staged.path)? == Some(staged.entry) {
                repo.entry(copy, &staged.path)?
            } else if staged.entry.is_link() || staged.entry.is_submodule() {
                continue;
            } else {
                Some(Entry {
                    id: repo.write_blob(&treatments.redacted_blob(&staged.path, staged.entry.id)?)?,
                    ..staged.entry
                })
            };
            self.index.extend((entry != Some(staged.entry)).then_some((staged, entry)));
        }
        for name in &paths {
            let on_disk = files::entry_within(&self.root, &name.to_path_lossy());
            let Some((path, _)) = on_disk.filter(|(_, metadata)| metadata.is_file()) else { continue };
            let old = files::read(&path)?;
            let new = treatments.redacted(name, &old);
            self.files.extend((new != old).then_some(FileChange { path, old, new }));
        }
        Ok(())
    }

    pub fn apply(&self) -> Result<()> {
        self.files.iter().try_for_each(|file| file.write(&file.new))?;
        self.git.restage(&self.index)
    }

    /// What cannot be put back was not changed either.
    pub fn undo(&self) {
        for file in self.files.iter().filter(|file| files::read(&file.path).is_ok_and(|now| now == file.new)) {
            let _ = file.write(&file.old);
        }
        let as_it_was: Vec<_> = self.index.iter().map(|(staged, _)| (staged.clone(), Some(staged.entry))).collect();
        let _ = self.git.restage(&as_it_was);
    }

    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.files.iter().map(|file| file.path.clone())
    }
}

impl FileChange {
    /// A note keeps its modification time, which anchors it if it states no head.
    fn write(&self, bytes: &[u8]) -> Result<()> {
        files::write_dated(&self.path, bytes, files::modified(&self.path))
    }
}
