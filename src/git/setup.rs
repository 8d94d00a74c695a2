//! Where git looks for hooks, and the settings that decide it.

use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};

use bstr::ByteSlice;

use super::program::records;
use super::{Git, Repo};
use crate::arrange::Arrange;
use crate::error::Result;

/// The value of `core.hooksPath`.
pub struct HooksPath {
    pub value: String,
    /// Whether this repository's own config sets it, rather than the user's, the system's or the environment.
    pub local: bool,
}

impl HooksPath {
    /// Whether the value is empty or names something other than a folder, such as `/dev/null`.
    pub fn turns_hooks_off(&self, root: &Path) -> bool {
        self.value.is_empty() || root.join(&self.value).metadata().is_ok_and(|metadata| !metadata.is_dir())
    }
}

impl Git {
    /// The folder whose hooks git runs in this worktree, with symlinks resolved. It may not exist.
    pub fn hooks_folder(&self) -> Result<PathBuf> {
        Ok(resolved(self.locate(&["--git-path", "hooks"])?))
    }

    /// As [`Git::hooks_folder`], were `core.hooksPath` not set.
    pub fn default_hooks_folder(&self) -> Result<PathBuf> {
        Ok(resolved(self.common_folder()?.join("hooks")))
    }

    /// The git folder that all worktrees share.
    pub fn common_folder(&self) -> Result<PathBuf> {
        Ok(resolved(self.locate(&["--git-common-dir"])?))
    }

    /// Whether a resolved path lies in the git folder or in one of the work trees; `root` is the current one.
    pub fn owns(&self, root: &Path, path: &Path) -> Result<bool> {
        if path.components().any(|part| part == Component::ParentDir) {
            return Ok(false);
        }
        if path.starts_with(resolved(root.to_owned())) || path.starts_with(self.common_folder()?) {
            return Ok(true);
        }
        let listed = self.call(["worktree", "list", "--porcelain", "-z"]).output()?;
        let mut roots = records(&listed).filter_map(|record| record.strip_prefix(b"worktree "));
        Ok(roots.any(|root| path.starts_with(resolved(root.to_path_lossy().into_owned()))))
    }

    /// Whether Git LFS has large files here that a push may have to upload.
    pub fn uses_lfs(&self) -> Result<bool> {
        Ok(self.common_folder()?.join("lfs/objects").is_dir() || self.setting("lfs.storage")?.is_some())
    }

    fn locate(&self, question: &[&str]) -> Result<PathBuf> {
        let output = self.call(["rev-parse", "--path-format=absolute"]).args(question).output()?;
        Ok(output.strip_suffix(b"\n").unwrap_or(&output).to_path_lossy().into_owned())
    }

    pub fn hooks_path(&self) -> Result<Option<HooksPath>> {
        let output = self.call(["config", "-z", "--show-scope", "--get", "core.hooksPath"]).answer()?;
        Ok(output.map(|output| {
            let mut fields = records(&output);
            let local = matches!(fields.next(), Some(b"local" | b"worktree"));
            HooksPath { value: fields.next().unwrap_or_default().to_str_lossy().into_owned(), local }
        }))
    }

    /// The commands that git 2.54 and later run for `event` from the config, besides the hook file.
    pub fn configured_hooks(&self, event: &str) -> Result<Vec<String>> {
        let Some(commands) = self.call(["config", "-z", "--get-regexp", r"^hook\..*\.command$"]).answer()? else {
            return Ok(Vec::new());
        };
        // An older git has no `hook list`, and ignores these keys.
        let listed = self.call(["hook", "list", event]).text().unwrap_or_default();
        let active = |record: &[u8]| {
            let (key, command) = record.to_str().ok()?.split_once('\n')?;
            let name = key.strip_prefix("hook.")?.strip_suffix(".command")?;
            listed.lines().any(|line| line == name).then(|| command.to_owned())
        };
        Ok(records(&commands).filter_map(active).collect())
    }

    pub fn setting(&self, key: &str) -> Result<Option<PathBuf>> {
        let output = self.call(["config", "-z", "--get", key]).answer()?.unwrap_or_default();
        Ok(records(&output).next().map(|value| value.to_path_lossy().into_owned()))
    }

    pub fn set_locally(&self, key: &str, value: impl AsRef<OsStr>) -> Result<()> {
        self.call(["config", "--local", "--replace-all", key]).arg(value).output().map(drop)
    }

    pub fn is_set_locally(&self, key: &str) -> Result<bool> {
        Ok(self.call(["config", "--local", "--get", key]).answer()?.is_some())
    }

    pub fn unset_locally(&self, key: &str) -> Result<()> {
        if self.is_set_locally(key)? {
            self.call(["config", "--local", "--unset-all", key]).output()?;
        }
        Ok(())
    }
}

/// Resolves the symlinks in as much of the path as exists.
fn resolved(path: PathBuf) -> PathBuf {
    let real = |start: &Path| {
        let rest = path.strip_prefix(start).ok()?;
        Some(dunce::canonicalize(start).ok()?.components().chain(rest.components()).collect())
    };
    path.ancestors().find_map(real).unwrap_or(path)
}

impl Repo {
    /// The work trees of the submodules that are checked out, nested ones too.
    pub fn submodule_roots(&self) -> Result<Vec<PathBuf>> {
        let mut roots = Vec::new();
        let mut pending: Vec<PathBuf> = self.root().map(PathBuf::from).into_iter().collect();
        while let Some(parent) = pending.pop() {
            if !parent.join(".gitmodules").is_file() {
                continue;
            }
            let index = Git::elsewhere(&parent).call(["ls-files", "-s", "-z"]).output()?;
            let links = records(&index).filter_map(|record| record.strip_prefix(b"160000 ")?.split_once_str("\t"));
            let found = links.map(|(_, path)| parent.join(path.to_path_lossy()));
            for root in found.filter(|root| !root.is_symlink() && root.join(".git").exists()) {
                if !roots.contains(&root) {
                    roots.push(root.clone());
                    pending.push(root);
                }
            }
        }
        roots.arrange();
        Ok(roots)
    }
}
