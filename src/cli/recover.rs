//! `recover`.

use clap::Args;

use super::{Outcome, checkout, terminal};
use crate::commands::recover::{self, Recovery};
use crate::error::Result;
use crate::report::{self, Voice};

#[derive(Args)]
pub struct Recover {
    #[arg(long)]
    dry_run: bool,
}

impl Recover {
    pub(super) fn run(self) -> Result<Outcome> {
        let project = checkout()?;
        let recovery = recover::recover(&project, self.dry_run)?;
        terminal::print(&report::notes::recover::text(&Voice::of(&project), recovery.as_ref(), self.dry_run))?;
        Ok(Outcome::fine_if(recovery.as_ref().is_none_or(Recovery::is_whole)))
    }
}
