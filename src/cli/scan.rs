//! `scan`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use super::{Outcome, project, terminal};
use crate::error::{AtPath, Error, Result};
use crate::git::Revisions;
use crate::guard::{self, Scope, Sweep};
use crate::report::leaks::finding;
use crate::report::{self, Voice};
use crate::workspace::files;
use crate::workspace::places::Reach;
use crate::workspace::project::Project;

/// Less than this is scanned before anyone would look for its progress.
const LONG_SCAN: u64 = 64 << 20;

#[derive(Args)]
pub struct Scan {
    paths: Vec<PathBuf>,
    #[arg(long, group = "source")]
    staged: bool,
    #[arg(long, group = "source", value_name = "REVS", allow_hyphen_values = true)]
    range: Option<String>,
    #[arg(long, group = "source")]
    history: bool,
    #[arg(long, group = "source", conflicts_with = "paths")]
    list_rules: bool,
    #[arg(long)]
    strict: bool,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Text,
    Json,
    Sarif,
}

impl Scan {
    pub(super) fn run(self) -> Result<Outcome> {
        let project = project()?;
        let voice = Voice::of(&project);
        if self.list_rules {
            let rules = if self.format == Format::Text { report::leaks::rules } else { report::leaks::rules_json };
            return terminal::print(&rules(&voice)).map(|()| Outcome::Fine);
        }
        let sweep = if self.staged || self.history || self.range.is_some() {
            self.in_git(&project)?
        } else {
            self.on_disk(&project)?
        };
        terminal::print(&match self.format {
            Format::Text => report::leaks::report(&voice, &sweep),
            Format::Json => finding::as_json(&finding::of_leaks(&voice, &sweep.found), sweep.suppressed),
            Format::Sarif => report::leaks::sarif::text(&voice, &sweep),
        })?;
        Ok(Outcome::fine_if(!sweep.found.iter().any(|found| self.strict || found.leak.blocks())))
    }

    fn on_disk(&self, project: &Project) -> Result<Sweep> {
        if self.paths.is_empty() {
            project.require_work_tree()?;
            let notes = project.finder.guarded_files(&project.config, Reach::Everywhere)?;
            let agents_files = guard::agents_files(project)?;
            let mut sweep = with_progress(project, &project.root, &[notes, agents_files.clone()].concat())?;
            sweep
                .found
                .retain(|found| found.is_secret() || !agents_files.iter().any(|it| files::git_path(it) == found.path));
            return Ok(sweep);
        }
        let (stdin, typed): (Vec<_>, Vec<_>) = self.paths.iter().cloned().partition(|path| path == Path::new("-"));
        let mut sweep = with_progress(project, Path::new(""), &guard::below(&project.cwd, &typed)?)?;
        if let Some(name) = stdin.first() {
            sweep.add(&files::git_path(name), None, project.scanner().scan_reader(io::stdin().lock()).reading(name)?);
        }
        Ok(sweep)
    }

    /// Paths choose the files, in place of the handover files.
    fn in_git(&self, project: &Project) -> Result<Sweep> {
        let inside =
            |path: &PathBuf| project.relative(&project.cwd.join(path)).ok_or_else(|| Error::NotInProject(path.clone()));
        let mut scope = Scope::of(project)?.only(self.paths.iter().map(inside).collect::<Result<_>>()?);
        let revisions = match &self.range {
            _ if self.staged => return scope.staged().and_then(|versions| scope.leaks(&versions)),
            Some(range) => Revisions::typed(range)?,
            None => Revisions::everything(),
        };
        let versions = scope.in_range(&project.repo()?.range(&revisions)?)?;
        Ok(guard::without_accepted(scope.leaks(&versions)?, &project.config.scanner.allow))
    }
}

fn with_progress(project: &Project, base: &Path, paths: &[PathBuf]) -> Result<Sweep> {
    let total = if io::stderr().is_terminal() { guard::total_size(base, paths) } else { 0 };
    let progress = (total >= LONG_SCAN).then(|| terminal::Progress::towards(total));
    guard::in_files(project.scanner(), base, paths, &|bytes| progress.iter().for_each(|it| it.advance(bytes)))
}
