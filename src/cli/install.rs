//! `install`, `uninstall` and `doctor`.

use std::path::Path;

use clap::Args;

use super::{Outcome, Output, project, terminal};
use crate::commands::install::{self, Agent, Scope};
use crate::error::Result;
use crate::guard::ignore;
use crate::report::{self, Voice};
use crate::workspace::project::Project;

#[derive(Args)]
pub struct Install {
    #[arg(long, value_enum, value_name = "NAME")]
    agent: Vec<Agent>,
    #[arg(long, requires = "agent")]
    global: bool,
}

impl Install {
    pub(super) fn run(self) -> Result<Outcome> {
        if self.global {
            return self.for_the_user();
        }
        let project = project()?;
        let voice = Voice::of(&project);
        if self.agent.is_empty() {
            terminal::print(&report::install::report(&voice, &install::install_hooks(project.repo()?)?))?;
        }
        for &agent in &self.agent {
            project.require_work_tree()?;
            terminal::print(&report::install::report(
                &voice,
                &install::install_agent(Scope::Project(&project.root), agent, voice.lang)?,
            ))?;
        }
        if ignore::add_to_gitignore(&project)? {
            terminal::print(&report::install::ignore_rule(&voice, Some(ignore::Change::Added)))?;
        }
        if ignore::is_withheld(&project)? {
            terminal::print(&(report::install::withheld(&voice) + "\n"))?;
        }
        if let Some(repo) = project.repo.as_ref().filter(|_| !self.agent.is_empty()) {
            terminal::print(&report::install::no_git_hooks(&voice, install::push_guard_runs(repo).unwrap_or(false)))?;
        }
        Ok(Outcome::Fine)
    }

    /// Leaves alone whatever project this is run in.
    fn for_the_user(self) -> Result<Outcome> {
        let voice = Voice::plain();
        for agent in self.agent {
            terminal::print(&report::install::report(
                &voice,
                &install::install_agent(Scope::User, agent, voice.lang)?,
            ))?;
        }
        terminal::print(&report::install::no_git_hooks(&voice, false)).map(|()| Outcome::Fine)
    }
}

#[derive(Args)]
pub struct Uninstall {
    #[arg(long, value_enum, value_name = "NAME")]
    agent: Vec<Agent>,
    #[arg(long, requires = "agent")]
    global: bool,
}

impl Uninstall {
    pub(super) fn run(self) -> Result<Outcome> {
        let project = Project::open_leniently(Path::new("."))?;
        let voice = Voice::of(&project);
        if self.agent.is_empty() {
            terminal::print(&report::install::report(&voice, &install::uninstall_hooks(project.repo()?)?))?;
        }
        let scope = if self.global { Scope::User } else { Scope::Project(&project.root) };
        for agent in self.agent {
            terminal::print(&report::install::report(&voice, &install::uninstall_agent(scope, agent)?))?;
        }
        Ok(Outcome::Fine)
    }
}

#[derive(Args)]
pub struct Doctor {
    #[command(flatten)]
    output: Output,
}

impl Doctor {
    pub(super) fn run(self) -> Result<Outcome> {
        let project = Project::open_leniently(Path::new("."))?;
        let voice = Voice::of(&project);
        terminal::remark(&report::hook::config_problems(&voice, &project.config_problems));
        let (diagnosis, program) = (install::doctor(project.repo()?)?, report::program());
        self.output.print(
            || report::doctor::text(&voice, &diagnosis, &program),
            || report::doctor::json(&voice, &diagnosis, &program),
        )?;
        Ok(Outcome::fine_if(diagnosis.push_guard_runs()))
    }
}
