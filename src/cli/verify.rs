//! `verify`.

use std::io::{self, IsTerminal};

use clap::Args;

use super::{Outcome, checkout, terminal};
use crate::commands::verify::{self, Check};
use crate::error::{Error, Result};
use crate::report::{self, Voice};

#[derive(Args)]
pub struct Verify {
    #[arg(trailing_var_arg = true)]
    command: Vec<String>,
    #[arg(long, conflicts_with = "command")]
    forget: bool,
}

impl Verify {
    pub(super) fn run(self) -> Result<Outcome> {
        let project = checkout()?;
        let voice = Voice::of(&project);
        if self.forget {
            terminal::print(&report::notes::verify::forgotten(&voice, &verify::forget(&project)?))?;
            return Ok(Outcome::Fine);
        }
        let checks =
            if self.command.is_empty() { Check::proposed(&project)? } else { vec![Check::typed(&self.command)] };
        if self.command.is_empty() && !is_approved(&voice, &checks)? {
            terminal::remark(&report::notes::verify::declined(&voice));
            return Ok(Outcome::Misused);
        }
        let mut all_passed = true;
        for check in &checks {
            let ran = check.run(&project)?;
            terminal::remark(&report::notes::verify::result(&voice, check, &ran));
            all_passed &= ran.passed;
        }
        Ok(Outcome::fine_if(all_passed))
    }
}

fn is_approved(voice: &Voice, checks: &[Check]) -> Result<bool> {
    if checks.is_empty() {
        return Err(Error::NothingToVerify);
    }
    if !io::stdin().is_terminal() || !io::stderr().is_terminal() {
        return Err(Error::NeedsTerminal(checks.iter().map(|check| check.line.clone()).collect()));
    }
    terminal::remark(&report::notes::verify::question(voice, checks));
    let mut answer = String::new();
    Ok(io::stdin().read_line(&mut answer).is_ok() && ["y", "yes"].contains(&&*answer.trim().to_lowercase()))
}
