//! The answer to a coding agent's session-start hook.

use serde_json::json;

use super::{Voice, brief, style};
use crate::brief::Brief;
use crate::install::Agent;

pub fn session_start(voice: &Voice, agent: Agent, brief: &Brief) -> String {
    let caution = msg!(voice, brief::caution);
    let context = format!("{caution}\n\n{}", style::strip(&brief::text(voice, brief)));
    let answer = match agent {
        Agent::Cursor => json!({"additional_context": context}),
        Agent::Claude | Agent::Codex | Agent::Gemini => {
            json!({"hookSpecificOutput": {"hookEventName": "SessionStart", "additionalContext": context}})
        }
    };
    format!("{answer}\n")
}
