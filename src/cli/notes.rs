//! `list`, `log`, `restore` and `dismiss`.

use clap::Args;

use super::{Outcome, Output, checkout, terminal};
use crate::commands::write::{self, chain};
use crate::commands::{list, sessions};
use crate::error::{Error, Result};
use crate::git::Walk;
use crate::report::{self, Voice, notes};
use crate::workspace::locate;
use crate::workspace::store::{Remark, Store};

#[derive(Args)]
pub struct List {
    #[command(flatten)]
    output: Output,
}

impl List {
    pub(super) fn run(self) -> Result<Outcome> {
        let project = checkout()?;
        let (voice, listed) = (Voice::of(&project), list::list(&project)?);
        self.output.print(|| notes::list(&voice, &listed), || notes::list_json(&voice, &listed)).map(|()| Outcome::Fine)
    }
}

#[derive(Args)]
pub struct Log {
    #[arg(long)]
    branch: Option<String>,
    #[command(flatten)]
    output: Output,
}

impl Log {
    pub(super) fn run(self) -> Result<Outcome> {
        let project = checkout()?;
        let newest = match &self.branch {
            Some(branch) => locate::of_branch(&project, branch)?,
            None => locate::find(&project, Walk::Full)?.ok_or(Error::NoNote)?,
        };
        let (voice, chain) = (Voice::of(&project), chain::follow(&project, newest)?);
        self.output.print(|| notes::log(&voice, &chain), || notes::log_json(&voice, &chain)).map(|()| Outcome::Fine)
    }
}

#[derive(Args)]
pub struct Restore {
    #[arg(long)]
    branch: Option<String>,
}

impl Restore {
    pub(super) fn run(self) -> Result<Outcome> {
        let project = checkout()?;
        let restored = write::restore(&project, self.branch.as_deref())?;
        terminal::print(&notes::restored(&Voice::of(&project), &restored)).map(|()| Outcome::Fine)
    }
}

pub(super) fn dismiss() -> Result<Outcome> {
    let project = checkout()?;
    let (voice, mut source) = (Voice::of(&project), locate::find(&project, Walk::Full)?);
    if project.repo.is_some() && sessions::dismiss_losses(&project)? {
        terminal::print(&report::sessions::dismissed(&voice))?;
        // That was the question. The note goes with it only if the work was its own.
        source = source.map(|source| sessions::if_its_work_is_lost(&project, source)).transpose()?.flatten();
        if source.is_none() {
            return Ok(Outcome::Fine);
        }
    }
    let source = source.ok_or(Error::NoNote)?;
    Store::of(project.repo()?).remember(Remark::Dismissed, &source.digest)?;
    terminal::print(&notes::dismissed(&voice)).map(|()| Outcome::Fine)
}
