//! Whose settings are meant: one project's, or the user's own, which hold in every folder.

use std::path::{Path, PathBuf};
use std::{env, fs};

use super::kind::Agent;
use crate::error::{AtPath, Error, InstallError, Result};
use crate::workspace::files;

#[derive(Clone, Copy)]
pub enum Scope<'a> {
    Project(&'a Path),
    User,
}

pub struct Place {
    /// Where the file really is, or would be.
    pub path: PathBuf,
    /// As the user would type it.
    pub shown: String,
    pub is_linked: bool,
    /// No folder at or above this one is ours to remove.
    top: PathBuf,
}

impl Scope<'_> {
    pub(super) fn place(self, agent: Agent, relative: &'static str) -> Result<Place> {
        let (top, relative, shown) = match (self, relocated(agent, relative)) {
            (Scope::Project(root), _) => (root.to_owned(), relative, relative.to_owned()),
            (Scope::User, Some((variable, folder, rest))) => (folder, rest, format!("${variable}/{rest}")),
            (Scope::User, None) => {
                (env::home_dir().ok_or(Error::Install(InstallError::NoHome))?, relative, format!("~/{relative}"))
            }
        };
        let spelled = top.join(relative);
        let path = match self {
            Scope::Project(root) => inside(root, relative)?,
            // People link these files into a repository of their own.
            Scope::User => {
                files::if_present(dunce::canonicalize(&spelled)).reading(&spelled)?.unwrap_or(spelled.clone())
            }
        };
        Ok(Place { path, shown, is_linked: spelled.is_symlink(), top })
    }
}

impl Place {
    pub fn remove_empty_folders(&self) {
        for folder in self.path.ancestors().skip(1).take_while(|it| *it != self.top && it.starts_with(&self.top)) {
            // Fails, as it should, on a folder that holds anything.
            let _ = fs::remove_dir(folder);
        }
    }
}

fn relocated(agent: Agent, relative: &'static str) -> Option<(&'static str, PathBuf, &'static str)> {
    let (variable, start) = agent.relocation()?;
    let folder = env::var_os(variable).filter(|folder| !folder.is_empty())?;
    Some((variable, folder.into(), relative.strip_prefix(start)?))
}

/// Where `relative` really is or would be. Fails if a symlink leads out of the project, say to the user's own settings.
fn inside(root: &Path, relative: &str) -> Result<PathBuf> {
    let relative = Path::new(relative);
    match (files::within(root, relative)?, relative.parent().and_then(Path::to_str), relative.file_name()) {
        (Some(real), ..) => Ok(real),
        (None, Some(parent), Some(name)) => Ok(inside(root, parent)?.join(name)),
        _ => Ok(root.join(relative)),
    }
}
