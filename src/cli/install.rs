//! `install`, `uninstall` and `doctor`.

use std::path::Path;

use clap::Args;

use super::{Outcome, Output, project};
use crate::error::Result;
use crate::install::{self, Agent};
use crate::project::Project;
use crate::render::{self, Voice};
use crate::{ignore, terminal};

#[derive(Args)]
pub struct Install {
    #[arg(long, value_enum, value_name = "NAME")]
    agent: Vec<Agent>,
}

impl Install {
    pub(super) fn run(self) -> Result<Outcome> {
        let project = project()?;
        if self.agent.is_empty() {
            terminal::print(&render::install::report(&install::install_hooks(project.repo()?)?))?;
        }
        for agent in self.agent {
            project.require_work_tree()?;
            terminal::print(&render::install::report(&install::install_agent(
                &project.root,
                agent,
                Voice::of(&project).lang,
            )?))?;
        }
        if ignore::add_to_gitignore(&project)? {
            terminal::print(render::check::IGNORED_NOW)?;
        }
        Ok(Outcome::Fine)
    }
}

#[derive(Args)]
pub struct Uninstall {
    #[arg(long, value_enum, value_name = "NAME")]
    agent: Vec<Agent>,
}

impl Uninstall {
    pub(super) fn run(self) -> Result<Outcome> {
        let project = Project::open_leniently(Path::new("."))?;
        if self.agent.is_empty() {
            terminal::print(&render::install::report(&install::uninstall_hooks(project.repo()?)?))?;
        }
        for agent in self.agent {
            terminal::print(&render::install::report(&install::uninstall_agent(&project.root, agent)?))?;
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
        terminal::remark(&render::hook::notices(&Voice::of(&project), &project.config_problems, &Default::default()));
        let (diagnosis, program) = (install::doctor(project.repo()?)?, render::program());
        self.output.print(
            || render::install::diagnosis(&diagnosis, &program),
            || render::install::diagnosis_json(&diagnosis, &program),
        )?;
        Ok(Outcome::fine_if(diagnosis.push_guard_runs()))
    }
}
