//! `check`.

use clap::Args;

use super::{Outcome, Output, checkout, terminal};
use crate::commands::check;
use crate::error::Result;
use crate::guard::ignore;
use crate::report::{self, Voice};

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
            terminal::remark(&report::install::ignore_rule(&Voice::of(&project), ignore::fix(&project)?));
        }
        let (voice, checkup) = (Voice::of(&project), check::check(&project)?);
        self.output.print(|| report::check::text(&voice, &checkup), || report::check::json(&voice, &checkup))?;
        Ok(Outcome::fine_if(checkup.is_clean(self.strict)))
    }
}
