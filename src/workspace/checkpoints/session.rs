//! The last request and answer of a worktree's latest sessions.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;
use std::time::{SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use super::shelf::{self, Shelf};
use crate::error::{AtPath, Result};
use crate::text::digest;
use crate::workspace::files;
use crate::workspace::store::FORMAT;

/// The one that is running, and the one that it took over from.
const MOST_SESSIONS: usize = 2;

/// What an agent tells at a prompt, or at the end of its turn. The texts have their secrets masked.
pub struct Turn {
    pub agent: String,
    pub session: String,
    pub request: Option<String>,
    pub answer: Option<String>,
    pub has_ended: bool,
}

pub struct LastSession {
    pub agent: String,
    pub branch: Option<String>,
    pub request: Option<String>,
    pub answer: Option<String>,
    /// `false` if it stopped in the middle of a turn, or is still in it.
    pub has_ended: bool,
    pub at: SystemTime,
    /// Its last prompt or edit.
    pub worked: SystemTime,
}

#[derive(Serialize, Deserialize)]
struct Record {
    format: u32,
    /// Newest first.
    sessions: Vec<Session>,
}

#[derive(Serialize, Deserialize)]
struct Session {
    /// Stands for the agent's own id, and names the files of the request and the answer.
    id: u64,
    agent: String,
    branch: Option<String>,
    has_ended: bool,
    at: SystemTime,
    /// `None` once a note has been written, until the next prompt or edit.
    worked: Option<SystemTime>,
}

pub struct Sessions {
    shelf: Shelf,
    sessions: Vec<Session>,
}

impl Sessions {
    pub(super) fn on(shelf: &Shelf) -> Result<Sessions> {
        let record: Option<Record> = shelf::read_record(&shelf.sessions_path())?;
        let mut sessions = record.map(|record| record.sessions).unwrap_or_default();
        sessions.retain(|session| !shelf::has_expired(session.at));
        Ok(Sessions { shelf: shelf.clone(), sessions })
    }

    pub fn are_any(&self) -> bool {
        !self.sessions.is_empty()
    }

    /// Whether this event ends a turn whose start was seen, so that whatever changed in between is the agent's doing.
    pub fn is_ended_by(&self, turn: &Turn) -> bool {
        turn.has_ended && self.sessions.first().is_some_and(|last| last.id == id_of(turn) && !last.has_ended)
    }

    /// `edited` is the time of the newest edit since the checkpoint before.
    pub fn record(mut self, turn: &Turn, branch: Option<&str>, edited: Option<SystemTime>) -> Result<()> {
        let (id, now) = (id_of(turn), SystemTime::now());
        let known = self.sessions.iter().position(|session| session.id == id).map(|at| self.sessions.remove(at));
        let worked = known.map_or(Some(UNIX_EPOCH), |known| known.worked).max(edited.map(|time| time.min(now)));
        let worked = if turn.has_ended { worked } else { Some(now) };
        let (agent, branch) = (turn.agent.clone(), branch.map(str::to_owned));
        self.sessions.insert(0, Session { id, agent, branch, has_ended: turn.has_ended, at: now, worked });
        self.sessions.truncate(MOST_SESSIONS);

        let [request, answer] = self.words_of(id);
        turn.request.iter().try_for_each(|text| shelf::write(&request, text.as_bytes()))?;
        match &turn.answer {
            Some(text) => shelf::write(&answer, text.as_bytes())?,
            None => files::if_present(fs::remove_file(&answer)).map(drop).writing(&answer)?,
        }
        self.save()
    }

    /// A note has been written, which says more than these sessions' last words.
    pub fn hand_over(mut self) -> Result<()> {
        if self.sessions.is_empty() {
            return Ok(());
        }
        self.sessions.iter_mut().for_each(|session| session.worked = None);
        self.save()
    }

    /// The newest one, unless it has handed over. A turn of the `asking` agent that is under way is its own.
    pub fn last(&self, is_asking: impl Fn(&str) -> bool) -> Result<Option<LastSession>> {
        let is_own = self.sessions.first().is_some_and(|last| !last.has_ended && is_asking(&last.agent));
        let Some(session) = self.sessions.get(usize::from(is_own)) else { return Ok(None) };
        let Some(worked) = session.worked else { return Ok(None) };
        let [request, answer] = self.words_of(session.id).map(|path| {
            files::read_if_present(&path).map(|text| text.map(|text| String::from_utf8_lossy(&text).into_owned()))
        });
        let Session { agent, branch, has_ended, at, .. } = session;
        let (agent, branch, request, answer) = (agent.clone(), branch.clone(), request?, answer?);
        Ok(Some(LastSession { agent, branch, request, answer, has_ended: *has_ended, at: *at, worked }))
    }

    fn words_of(&self, id: u64) -> [PathBuf; 2] {
        ["request", "answer"].map(|part| self.shelf.words_folder().join(format!("{id:016x}-{part}.txt")))
    }

    fn save(self) -> Result<()> {
        let words: HashSet<PathBuf> = self.sessions.iter().flat_map(|session| self.words_of(session.id)).collect();
        shelf::write_record(&self.shelf.sessions_path(), &Record { format: FORMAT, sessions: self.sessions })?;
        shelf::remove_except(&self.shelf.words_folder(), &words)
    }
}

fn id_of(turn: &Turn) -> u64 {
    digest::short(&turn.session)
}
