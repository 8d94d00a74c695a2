//! The folder where a hook must be for git to run it, and what sits there now.

use std::path::{Path, PathBuf};

use bstr::ByteSlice;

use super::hook::Hook;
use super::managers::Manager;
use crate::error::Result;
use crate::git::Git;
use crate::workspace::files;

pub struct Folder {
    pub path: PathBuf,
    /// Husky regenerates the folder that git uses, and runs the scripts in its parent with `sh -e`: `path` is that parent.
    pub husky: bool,
}

impl Folder {
    /// `None` in a checkout that is configured for husky but where husky has not run.
    pub fn active(git: &Git) -> Result<Option<Folder>> {
        let path = git.hooks_folder()?;
        Ok(match path.parent().filter(|_| path.ends_with("_")) {
            Some(parent) if path.join("h").is_file() => Some(Folder { path: parent.to_owned(), husky: true }),
            Some(parent) if parent.ends_with(".husky") && parent.is_dir() && !path.exists() => None,
            _ => Some(Folder { path, husky: false }),
        })
    }

    pub fn entry(&self, hook: Hook) -> PathBuf {
        self.path.join(hook.name())
    }

    /// The file that pre-commit and prek run first, with git's own arguments and input.
    pub fn legacy(&self, hook: Hook) -> PathBuf {
        self.entry(hook).with_extension("legacy")
    }

    /// The hook manager whose script git runs for `hook`.
    pub fn manager(&self, hook: Hook) -> Result<Option<Manager>> {
        let entry = self.entry(hook);
        Ok(if self.runs(&entry) { Manager::owning(&files::read(&entry)?) } else { None })
    }

    /// Where our script belongs. In front of pre-commit's it would end up calling itself, once pre-commit moved it.
    pub fn seat(&self, hook: Hook) -> Result<PathBuf> {
        let behind = self.manager(hook)?.is_some_and(Manager::runs_legacy);
        Ok(if behind { self.legacy(hook) } else { self.entry(hook) })
    }

    /// Whether git would get as far as this folder's script. With husky, a generated one stands in between.
    pub fn is_wired(&self, hook: Hook) -> bool {
        let shim = self.path.join("_").join(hook.name());
        let hands_over =
            |text: Vec<u8>| text.trim_ascii_end().ends_with(b"/h\"") && text.trim_ascii_end().lines().count() == 2;
        !self.husky || files::can_run(&shim) && files::read(&shim).is_ok_and(hands_over)
    }

    /// Whether a script of this folder is run as it stands.
    pub fn runs(&self, script: &Path) -> bool {
        if self.husky { script.is_file() } else { files::can_run(script) }
    }
}

/// A folder inside the git folder that can serve as `core.hooksPath`. The usual one may be a link to elsewhere.
pub fn own_folder(git: &Git) -> Result<PathBuf> {
    let usual = git.common_folder()?.join("hooks");
    Ok(if usual.is_symlink() { usual.with_file_name("own-hooks") } else { usual })
}

/// Unlike `Path::exists`, true for a dangling symlink.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// The text of a file that we may edit in place: what a symlink leads to can serve other hooks too.
pub fn read_plain(path: &Path) -> Result<Option<Vec<u8>>> {
    if path.is_symlink() { Ok(None) } else { files::read_if_present(path) }
}
