//! Keeps the hook that was there before ours, where it still works.
//!
//! Hooks read their own name and folder from `$0`, and symlinked ones are often relative. So an earlier hook keeps
//! its name and moves to a folder beside the first, with links to everything that it had around it.

use std::fs;
use std::path::{Path, PathBuf};

use super::folder::{Folder, is_taken};
use super::hook::Hook;
use crate::error::{AtPath, Result};
use crate::workspace::files;

/// The scripts in `hooks/` name it too.
const NAME: &str = "hooks.before-takeover";

pub struct Chain {
    hooks: PathBuf,
    path: PathBuf,
}

impl Chain {
    pub fn beside(folder: &Folder) -> Chain {
        Chain { hooks: folder.path.clone(), path: folder.path.with_file_name(NAME) }
    }

    pub fn saved(&self, hook: Hook) -> PathBuf {
        self.path.join(hook.name())
    }

    /// Whether some hooks folder would keep its earlier `hook` at this path.
    pub fn is_place_of(hook: Hook, path: &Path) -> bool {
        path.ends_with(Path::new(NAME).join(hook.name()))
    }

    pub fn holds(&self, hook: Hook) -> bool {
        is_taken(&self.saved(hook))
    }

    /// Moves `script` here and has `replace` fill its place; moves it back if that fails.
    pub fn save(&self, hook: Hook, script: &Path, replace: impl FnOnce() -> Result<()>) -> Result<()> {
        fs::create_dir_all(&self.path).writing(&self.path)?;
        fs::rename(script, self.saved(hook)).writing(script)?;
        replace().or_else(|error| self.restore(hook, script).and(Err(error)))
    }

    pub fn restore(&self, hook: Hook, to: &Path) -> Result<()> {
        fs::rename(self.saved(hook), to).writing(to)
    }

    /// Brings the links up to date, and removes the folder once it holds no hook.
    pub fn tidy(&self) -> Result<()> {
        let in_use = Hook::ALL.into_iter().any(|hook| self.holds(hook));
        for link in files::list(&self.path)? {
            let is_ours = fs::read_link(&link).is_ok_and(|target| Some(target) == self.link_target(&link));
            if is_ours && !(in_use && link.exists()) {
                fs::remove_file(&link).writing(&link)?;
            }
        }
        if !in_use {
            // Fails, as it should, if something else was put there.
            let _ = fs::remove_dir(&self.path);
            return Ok(());
        }
        #[cfg(unix)]
        for neighbour in files::list(&self.hooks)? {
            let link = self.path.join(neighbour.file_name().unwrap_or_default());
            if let Some(target) = self.link_target(&link).filter(|_| !is_taken(&link)) {
                std::os::unix::fs::symlink(target, &link).writing(&link)?;
            }
        }
        Ok(())
    }

    /// `None` for names that get no link: through our hooks' names, an earlier hook could end up calling itself.
    fn link_target(&self, link: &Path) -> Option<PathBuf> {
        let name = link.file_name()?;
        let is_hook = Hook::ALL.iter().any(|hook| name == hook.name());
        let is_sample = link.extension().is_some_and(|end| end == "sample");
        // Git warns of a `.gitattributes` or `.gitignore` that is a link.
        let is_gits = name.as_encoded_bytes().starts_with(b".git");
        (!is_hook && !is_sample && !is_gits).then_some(Path::new("..").join(self.hooks.file_name()?).join(name))
    }
}

pub fn is_backup(path: &Path) -> bool {
    path.extension().is_some_and(|end| end.to_string_lossy().starts_with("backup-"))
}

/// An unused name beside `script`, for a version of it that would otherwise be lost.
pub fn backup_path(script: &Path) -> PathBuf {
    let mut names = (1_u32..).map(|number| script.with_extension(format!("backup-{number}")));
    names.find(|path| !is_taken(path)).unwrap_or_default()
}
