//! `redact`.

use std::path::PathBuf;

use clap::Args;

use super::{Outcome, project, terminal};
use crate::commands::redact::{self, Request};
use crate::error::Result;
use crate::guard::remedy;
use crate::report::{self, Voice};
use crate::workspace::project::Project;
use crate::workspace::store::Store;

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
    #[arg(long, value_name = "NAME", requires = "commits")]
    remote: Option<String>,
    #[arg(long, value_name = "COMMIT", requires = "commits")]
    published: Vec<String>,
    #[arg(long, conflicts_with_all = ["commits", "dry_run"])]
    staged: bool,
}

impl Redact {
    pub(super) fn run(self) -> Result<Outcome> {
        let project = project()?;
        if !self.commits.is_empty() {
            let Redact { commits: refs, drop_handoff, remote, published, .. } = self;
            return in_commits(&project, &remedy::Request { refs, drop_handoff, remote, published });
        }
        if self.staged {
            terminal::print(&report::leaks::remedy::restaged(&Voice::of(&project), &remedy::redact_staged(&project)?))?;
        }
        in_files(&project, &Request { paths: &self.paths, all: self.all, is_dry_run: self.dry_run })
    }
}

fn in_commits(project: &Project, request: &remedy::Request) -> Result<Outcome> {
    let (voice, _lock) = (Voice::of(project), Store::of(project.repo()?).lock()?);
    let outcome = remedy::rewrite(project, request)?;
    match &outcome {
        Ok(rewritten) => terminal::print(&report::leaks::remedy::rewritten(&voice, &project.root, rewritten))?,
        Err(unfinished) => terminal::remark(&report::leaks::remedy::refusal(&voice, unfinished)),
    }
    Ok(Outcome::fine_if(outcome.is_ok()))
}

fn in_files(project: &Project, request: &Request) -> Result<Outcome> {
    let (voice, report) = (Voice::of(project), redact::redact(project, request)?);
    terminal::print(&report::leaks::redact::summary(&voice, &project.root, &report, request.is_dry_run))?;
    terminal::remark(&report::leaks::redact::left_alone(&voice, &project.root, &report));
    if report.failures.is_empty() && report.contested.is_empty() {
        Ok(Outcome::fine_if(report.binaries.iter().all(|binary| binary.secrets == 0)))
    } else {
        Ok(Outcome::Misused)
    }
}
