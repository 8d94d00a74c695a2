//! `show`.

use std::path::PathBuf;

use clap::Args;

use super::{Outcome, checkout, terminal};
use crate::error::{Error, Result};
use crate::git::Walk;
use crate::report::{self, Voice};
use crate::review::{Occasion, Review};
use crate::workspace::locate;

#[derive(Args)]
pub struct Show {
    #[arg(long, conflicts_with = "branch")]
    file: Option<PathBuf>,
    #[arg(long)]
    branch: Option<String>,
}

impl Show {
    pub(super) fn run(self) -> Result<Outcome> {
        let project = checkout()?;
        let source = match (&self.file, &self.branch) {
            (Some(file), _) => locate::named(&project, file)?,
            (None, Some(branch)) => locate::of_branch(&project, branch)?,
            (None, None) => locate::find(&project, Walk::Full)?.ok_or(Error::NoNote)?,
        };
        let review = Review::of(&project, source, &Occasion::default(), &project.status()?)?;
        terminal::print_verbatim(&report::notes::show::text(&Voice::of(&project), &review)).map(|()| Outcome::Fine)
    }
}
