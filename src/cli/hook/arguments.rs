//! `hook`.

use std::ffi::OsString;

use clap::Args;

use super::agent;
use crate::cli::Outcome;
use crate::commands::install::Agent;
use crate::error::Result;

#[derive(Args)]
pub struct Arguments {
    name: Option<String>,
    arguments: Vec<OsString>,
    #[arg(long, value_enum, value_name = "NAME")]
    agent: Option<Agent>,
}

impl Arguments {
    pub(in crate::cli) fn run(self) -> Result<Outcome> {
        if let Some(hook) = self.name.as_deref().and_then(agent::named) {
            agent::run(hook, self.agent);
            return Ok(Outcome::Fine);
        }
        super::run(self.name.as_deref(), &self.arguments).map(Outcome::fine_if)
    }
}
