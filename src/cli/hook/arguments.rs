//! `hook`.

use std::ffi::OsString;

use clap::Args;

use crate::cli::Outcome;
use crate::error::Result;
use crate::hook;
use crate::install::Agent;

#[derive(Args)]
pub struct Arguments {
    name: Option<String>,
    arguments: Vec<OsString>,
    #[arg(long, value_enum, value_name = "NAME", required_if_eq("name", "session-start"))]
    agent: Option<Agent>,
}

impl Arguments {
    pub(in crate::cli) fn run(self) -> Result<Outcome> {
        if let (Some("session-start"), Some(agent)) = (self.name.as_deref(), self.agent) {
            hook::agent::session_start(agent);
            return Ok(Outcome::Fine);
        }
        hook::run(self.name.as_deref(), &self.arguments).map(Outcome::fine_if)
    }
}
