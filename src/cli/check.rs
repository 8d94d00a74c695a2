//! `check`.

use clap::Args;

use super::{Outcome, Output, checkout};
use crate::error::Result;
use crate::render::{self, Voice};
use crate::{engine, ignore, terminal};

#[derive(Args)]
pub struct Check {
    #[arg(long)]
    fix: bool,
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    output: Output,
}

impl Check {
    pub(super) fn run(self) -> Result<Outcome> {
        let project = checkout()?;
        if self.fix {
            terminal::remark(&render::install::ignore_rule(&Voice::of(&project), ignore::fix(&project)?));
        }
        let (voice, checkup) = (Voice::of(&project), engine::check(&project)?);
        self.output.print(|| render::check::text(&voice, &checkup), || render::check::json(&voice, &checkup))?;
        Ok(Outcome::fine_if(checkup.is_clean(self.strict)))
    }
}
