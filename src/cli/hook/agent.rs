//! The hooks that coding agents call: the brief as a conversation starts, and a checkpoint at each prompt and answer.

use std::panic::catch_unwind;

use super::event::Event;
use super::input::read_stdin;
use crate::cli::terminal;
use crate::commands::brief::{Brief, Request};
use crate::commands::install::Agent;
use crate::commands::sessions;
use crate::error::{Error, Result};
use crate::git::Walk;
use crate::report::brief::agent::Reader;
use crate::report::{self, Voice};
use crate::workspace::checkpoints::Checkpoints;
use crate::workspace::locate;
use crate::workspace::project::Project;
use crate::workspace::store::Store;

/// A prompt may hold a pasted log.
const LARGEST_EVENT: u64 = 64 << 20;

pub type Hook = fn(Option<Agent>, Event) -> Result<()>;

pub fn named(name: &str) -> Option<Hook> {
    match name {
        "session-start" => Some(session_start),
        "checkpoint" => Some(checkpoint),
        _ => None,
    }
}

/// Never fails: exit code 2 would drop the user's prompt, or make an agent go on after its turn.
pub fn run(hook: Hook, agent: Option<Agent>) {
    let outcome = catch_unwind(|| hook(agent, Event::parse(&read_stdin(LARGEST_EVENT)?)?));
    if let Err(trouble) = outcome.unwrap_or(Err(Error::Bug)) {
        terminal::remark(&report::hook::trouble(&trouble));
    }
}

fn checkpoint(agent: Option<Agent>, event: Event) -> Result<()> {
    let agent = agent.unwrap_or_else(|| event.sender());
    sessions::checkpoint(&Project::open_leniently(&event.folder())?, event.into_turn(agent))
}

fn session_start(agent: Option<Agent>, event: Event) -> Result<()> {
    if !event.starts_a_conversation() {
        return Ok(());
    }
    let project = Project::open_leniently(&event.folder())?;
    let store = project.repo.as_ref().map(Store::of);
    if let Some(Err(trouble)) = store.as_ref().map(Store::file_what_waits) {
        terminal::remark(&report::hook::trouble(&trouble));
    }
    let has_checkpoints = || project.repo().and_then(Checkpoints::of).is_ok_and(|checkpoints| checkpoints.are_any());
    if !project.has_work_tree() || !(has_checkpoints() || locate::find(&project, Walk::Full)?.is_some()) {
        return Ok(());
    }
    let brief = Brief::make(&project, &Request { is_from_a_hook: true, ..Request::default() })?;
    if brief.basis.review().is_none() && !brief.between.has_news() {
        return Ok(());
    }
    let reader = match agent {
        Some(Agent::Cursor) => Reader::Cursor,
        Some(Agent::Claude) | None if event.is_from_copilot() => Reader::Copilot,
        _ => Reader::Other,
    };
    let voice = Voice::of(&project);
    // The project's settings, the user's and the plugin may each call this for one start.
    let delivery = event.session_id.map(|id| format!("{id} {reader:?} {}", report::brief::agent::gist(&voice, &brief)));
    if store.zip(delivery).is_none_or(|(store, delivery)| store.is_first_just_now(&delivery)) {
        terminal::print(&report::brief::agent::session_start(&voice, reader, &brief))?;
        brief.between.mark_disclosed(&project);
    }
    Ok(())
}
