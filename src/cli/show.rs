//! `show`.

use std::path::PathBuf;

use clap::Args;

use super::{Outcome, checkout};
use crate::cli::terminal;
use crate::commands::engine::{self, Occasion, Review};
use crate::error::{Error, Result};
use crate::git::Walk;
use crate::report::{self, Voice};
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
        let review = Review::of(&project, source, &Occasion::default(), &engine::status(&project)?)?;
        terminal::print_verbatim(&report::show::text(&Voice::of(&project), &review)).map(|()| Outcome::Fine)
    }
}
