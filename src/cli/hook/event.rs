//! The JSON that a coding agent sends to its hooks. Only documented fields are read; transcripts never are.

use std::path::PathBuf;

use serde::Deserialize;

use crate::commands::install::Agent;
use crate::error::{Error, Result};
use crate::workspace::checkpoints::Turn;

/// Conversations that have seen the brief already.
const CONTINUATIONS: [&str; 3] = ["resume", "compact", "fork"];
const PROMPTS: [&str; 2] = ["UserPromptSubmit", "BeforeAgent"];

#[derive(Default, Deserialize)]
pub struct Event {
    pub session_id: Option<String>,
    hook_event_name: Option<String>,
    cwd: Option<PathBuf>,
    /// Cursor's.
    workspace_roots: Option<Vec<PathBuf>>,
    source: Option<String>,
    prompt: Option<String>,
    #[serde(alias = "prompt_response")]
    last_assistant_message: Option<String>,
    /// Only Codex sends this.
    turn_id: Option<String>,
}

impl Event {
    pub fn parse(input: &[u8]) -> Result<Event> {
        let input = input.strip_prefix("\u{feff}".as_bytes()).unwrap_or(input).trim_ascii();
        if input.is_empty() {
            Ok(Event::default())
        } else {
            serde_json::from_slice(input).map_err(|_| Error::BadHookInput)
        }
    }

    pub fn folder(&self) -> PathBuf {
        let cwd = self.cwd.iter().filter(|cwd| !cwd.as_os_str().is_empty());
        cwd.chain(self.workspace_roots.iter().flatten()).next().cloned().unwrap_or_else(|| ".".into())
    }

    pub fn starts_a_conversation(&self) -> bool {
        self.source.as_deref().is_none_or(|source| !CONTINUATIONS.contains(&source))
    }

    /// Copilot CLI runs Claude Code's hooks, and has its own word for a start.
    pub fn is_from_copilot(&self) -> bool {
        self.source.as_deref() == Some("new")
    }

    /// For the plugin, whose one command serves three agents.
    pub fn sender(&self) -> Agent {
        match self.hook_event_name.as_deref() {
            Some("BeforeAgent" | "AfterAgent") => Agent::Gemini,
            _ if self.turn_id.is_some() => Agent::Codex,
            _ => Agent::Claude,
        }
    }

    pub fn into_turn(self, agent: Agent) -> Turn {
        let has_ended = self.hook_event_name.as_deref().map_or(self.prompt.is_none(), |name| !PROMPTS.contains(&name));
        let request = self.prompt.as_deref().map(|prompt| without_hook_context(prompt).to_owned());
        let is_said = |text: &String| !text.trim().is_empty();
        Turn {
            agent: agent.id().to_owned(),
            session: self.session_id.unwrap_or_default(),
            request: request.filter(is_said),
            answer: self.last_assistant_message.filter(is_said),
            has_ended,
        }
    }
}

/// Headless Gemini CLI puts the brief in front of the user's words.
fn without_hook_context(mut prompt: &str) -> &str {
    while let Some((_, rest)) =
        prompt.trim_start().strip_prefix("<hook_context>").and_then(|it| it.split_once("</hook_context>"))
    {
        prompt = rest;
    }
    prompt
}
