//! The answer to a coding agent's session-start hook.

use serde_json::json;

use super::{sessions, step};
use crate::commands::brief::Brief;
use crate::report::{Voice, brief, style};

/// The agents differ in where they look for the brief.
#[derive(Clone, Copy, Debug)]
pub enum Reader {
    Cursor,
    Copilot,
    Other,
}

pub fn session_start(voice: &Voice, reader: Reader, brief: &Brief) -> String {
    let caution = match brief.basis.review() {
        Some(_) => msg!(voice, brief::caution),
        None => msg!(voice, sessions::caution),
    };
    let context = format!("{caution}\n\n{}", style::strip(&brief::text(voice, brief)));
    let nested = json!({"hookEventName": "SessionStart", "additionalContext": context});
    let answer = match reader {
        Reader::Cursor => json!({"additional_context": context}),
        // Codex drops an answer that has both.
        Reader::Copilot => json!({"hookSpecificOutput": nested, "additionalContext": context}),
        // The user sees this, and not the brief.
        Reader::Other if brief.between.is_undisclosed => {
            json!({"hookSpecificOutput": nested, "systemMessage": sessions::disclosure(voice)})
        }
        Reader::Other => json!({"hookSpecificOutput": nested}),
    };
    format!("{answer}\n")
}

/// What two briefs of the same moment have in common, which times and one-off remarks are no part of.
pub fn gist(voice: &Voice, brief: &Brief) -> String {
    let note = brief.basis.review().map(|review| &review.source.digest);
    let session = brief.between.last_session.as_ref().map(|session| session.at);
    format!("{:?} {note:?} {session:?} {}", brief.head, step::action(voice, &brief.step, usize::MAX))
}
