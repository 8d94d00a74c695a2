//! `redact`.

use std::path::PathBuf;

use clap::Args;

use super::{Outcome, project};
use crate::error::Result;
use crate::project::Project;
use crate::redact::Request;
use crate::render::{self, Voice};
use crate::{guard, redact, terminal};

#[derive(Args)]
pub struct Redact {
    paths: Vec<PathBuf>,
    #[arg(long)]
    dry_run: bool,
    #[arg(long, conflicts_with = "commits")]
    all: bool,
    #[arg(long, value_name = "REF", num_args = 1.., conflicts_with_all = ["paths", "dry_run"])]
    commits: Vec<String>,
    #[arg(long, requires = "commits")]
    drop_handoff: bool,
}

impl Redact {
    pub(super) fn run(self) -> Result<Outcome> {
        let project = project()?;
        if self.commits.is_empty() {
            return in_files(&project, &Request { paths: &self.paths, all: self.all, is_dry_run: self.dry_run });
        }
        let scrubbed = guard::scrub(&project, &self.commits, self.drop_handoff)?;
        terminal::print(&render::redact::scrubbed(&Voice::of(&project), &scrubbed))?;
        if scrubbed.checked_out.is_empty() || !project.has_work_tree() {
            Ok(Outcome::Fine)
        } else {
            in_files(&project, &Request { paths: &scrubbed.checked_out, ..Request::default() })
        }
    }
}

fn in_files(project: &Project, request: &Request) -> Result<Outcome> {
    let (voice, report) = (Voice::of(project), redact::redact(project, request)?);
    terminal::print(&render::redact::summary(&voice, &project.root, &report, request.is_dry_run))?;
    terminal::remark(&render::redact::left_alone(&voice, &project.root, &report));
    if report.failures.is_empty() && report.contested.is_empty() {
        Ok(Outcome::fine_if(report.binaries.iter().all(|binary| binary.secrets == 0)))
    } else {
        Ok(Outcome::Misused)
    }
}
