//! Hands the brief to a coding agent as its conversation starts.

use std::path::PathBuf;

use serde::Deserialize;

use super::input::read_stdin;
use crate::brief::{Brief, Request};
use crate::error::{Error, Result};
use crate::install::Agent;
use crate::locate;
use crate::project::Project;
use crate::render::{self, Voice};
use crate::repo::Walk;
use crate::store::Store;
use crate::terminal;

const LARGEST_EVENT: u64 = 1 << 20;
/// Conversations that have seen the brief already.
const CONTINUATIONS: [&str; 3] = ["resume", "compact", "fork"];

#[derive(Default, Deserialize)]
struct Start {
    cwd: Option<PathBuf>,
    workspace_roots: Option<Vec<PathBuf>>,
    source: Option<String>,
}

/// Never fails: exit code 2 would make some agents stop.
pub fn session_start(agent: Agent) {
    if let Err(trouble) = answer(agent) {
        terminal::remark(&render::hook::trouble(&trouble));
    }
}

/// The folder to brief on; `None` if the conversation only goes on.
pub fn parse_start(input: &[u8]) -> Result<Option<PathBuf>> {
    let input = input.strip_prefix("\u{feff}".as_bytes()).unwrap_or(input).trim_ascii();
    let start = if input.is_empty() {
        Start::default()
    } else {
        serde_json::from_slice(input).map_err(|_| Error::BadHookInput)?
    };
    let is_new = start.source.is_none_or(|source| !CONTINUATIONS.contains(&&*source));
    let root = start.workspace_roots.into_iter().flatten().next();
    Ok(is_new.then(|| start.cwd.filter(|cwd| !cwd.as_os_str().is_empty()).or(root).unwrap_or_else(|| ".".into())))
}

fn answer(agent: Agent) -> Result<()> {
    let Some(folder) = parse_start(&read_stdin(LARGEST_EVENT)?)? else { return Ok(()) };
    let project = Project::open_leniently(&folder)?;
    if let Some(Err(trouble)) = project.repo.as_ref().map(|repo| Store::of(repo).file_what_waits()) {
        terminal::remark(&render::hook::trouble(&trouble));
    }
    if !project.has_work_tree() || locate::find(&project, Walk::Full)?.is_none() {
        return Ok(());
    }
    let brief = Brief::make(&project, &Request::default())?;
    terminal::print(&render::agent::session_start(&Voice::of(&project), agent, &brief))
}
