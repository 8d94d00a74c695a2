//! `redact`.

use std::path::PathBuf;

use clap::Args;

use super::{Outcome, project};
use crate::error::Result;
use crate::project::Project;
use crate::render::{self, Voice};
use crate::{guard, redact, terminal, write};

#[derive(Args)]
pub struct Redact {
    paths: Vec<PathBuf>,
    #[arg(long)]
    dry_run: bool,
    #[arg(long, value_name = "REF", num_args = 1.., conflicts_with_all = ["paths", "dry_run"])]
    commits: Vec<String>,
    #[arg(long, requires = "commits")]
    drop_handoff: bool,
}

impl Redact {
    pub(super) fn run(self) -> Result<Outcome> {
        let project = project()?;
        if self.commits.is_empty() {
            return in_files(&project, &self.paths, self.dry_run);
        }
        let scrubbed = guard::scrub(&project, &self.commits, self.drop_handoff)?;
        terminal::print(&render::redact::scrubbed(&Voice::of(&project), &scrubbed))?;
        if scrubbed.checked_out.is_empty() || !project.has_work_tree() {
            Ok(Outcome::Fine)
        } else {
            in_files(&project, &scrubbed.checked_out, false)
        }
    }
}

fn in_files(project: &Project, paths: &[PathBuf], is_dry_run: bool) -> Result<Outcome> {
    project.require_work_tree()?;
    // Outside git the lock would leave a folder behind.
    let _lock = (!is_dry_run && project.repo.is_some()).then(|| write::lock(project)).transpose()?;
    let mut changes = redact::plan(project, paths)?;
    if !is_dry_run {
        changes.iter_mut().try_for_each(redact::Change::apply)?;
    }
    terminal::print(&render::redact::summary(&Voice::of(project), &project.root, &changes, is_dry_run))
        .map(|()| Outcome::Fine)
}
