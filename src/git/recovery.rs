//! What checkpoints ask of git. None of it writes to the repository.

use std::fs;
use std::path::Path;

use bstr::ByteSlice;

use super::program::Running;
use super::{Oid, Repo};
use crate::error::{AtPath, Error, Result};

/// A `git config` that runs while other work does.
pub struct SwitchQuery(Running);

impl SwitchQuery {
    /// Whether the switch is on, as one that is not set is.
    pub fn finish(self) -> Result<bool> {
        Ok(self.0.answer()?.is_none_or(|value| value.trim_ascii() != b"false"))
    }
}

impl Repo {
    pub fn start_switch_check(&self, key: &str) -> Result<SwitchQuery> {
        self.git.call(["config", "--type=bool", "--get", key]).start().map(SwitchQuery)
    }

    /// What git calls this worktree, wherever it is moved; `None` for the main one.
    pub fn worktree_name(&self) -> Option<String> {
        let name = self.git_dir().file_name().filter(|_| self.git_dir() != self.common_dir())?;
        Some(name.to_string_lossy().into_owned())
    }

    /// Whether a linked worktree is still on the disk.
    pub fn has_worktree(&self, name: &str) -> bool {
        let folder = self.common_dir().join("worktrees").join(name);
        fs::read(folder.join("gitdir")).is_ok_and(|link| folder.join(link.trim_ascii_end().to_path_lossy()).exists())
    }

    /// The newest commits of HEAD and of all local branches that `earlier` lacks, without merges.
    pub fn commits_anywhere_since(&self, earlier: Option<Oid>, most: usize) -> Result<Vec<Oid>> {
        let call = self.git.call(["rev-list", "--ignore-missing", "--no-merges", "--branches", "HEAD"]);
        let call = call.arg(format!("--max-count={most}")).args(earlier.map(|id| format!("^{id}")));
        Ok(Oid::parse_lines(&call.arg("--").output()?))
    }

    /// `ours` with the changes from `base` to `theirs`; `None` if they conflict or are not text.
    pub fn merge_texts(&self, ours: &[u8], base: &[u8], theirs: &[u8]) -> Result<Option<Vec<u8>>> {
        let folder = tempfile::tempdir().writing(Path::new(&std::env::temp_dir()))?;
        let paths = ["ours", "base", "theirs"].map(|name| folder.path().join(name));
        paths.iter().zip([ours, base, theirs]).try_for_each(|(path, text)| fs::write(path, text).writing(path))?;
        match self.git.call(["merge-file", "--stdout", "--quiet"]).args(&paths).output() {
            Err(Error::GitFailed { .. }) => Ok(None),
            merged => merged.map(Some),
        }
    }
}
