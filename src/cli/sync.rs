//! `sync`.

use clap::Args;

use super::{Outcome, checkout, terminal};
use crate::commands::sync::{self, Request};
use crate::error::Result;
use crate::report::{self, Voice};

#[derive(Args)]
pub struct Sync {
    remote: Option<String>,
    #[arg(long)]
    dry_run: bool,
}

impl Sync {
    pub(super) fn run(self) -> Result<Outcome> {
        let project = checkout()?;
        let voice = Voice::of(&project);
        match sync::sync(&project, &Request { remote: self.remote.as_deref(), is_dry_run: self.dry_run })? {
            Ok(exchange) => {
                terminal::print(&report::notes::sync::exchange(&voice, &exchange, self.dry_run))?;
                exchange.failure.map_or(Ok(Outcome::Fine), Err)
            }
            Err(leaks) => {
                terminal::remark(&report::notes::sync::refusal(&voice, &leaks));
                Ok(Outcome::Findings)
            }
        }
    }
}
