//! What a command or hook found in; text, JSON, SARIF or Markdown out. Nothing here decides anything.
//!
//! Every sentence is in `messages`. Whatever came from a note or a repository passes through a [`Voice`] first, which
//! masks it and makes it safe to print. Start at the file or folder that is named after the command.

#[macro_use]
mod messages;

pub mod brief;
pub mod check;
pub mod doctor;
pub mod error;
pub mod help;
pub mod hook;
pub mod install;
pub mod leaks;
pub mod notes;
mod ranked;
pub mod sessions;
mod shell;
mod style;
pub mod usage;
mod verdicts;
mod voice;

pub use shell::program;
pub use voice::Voice;

/// The version of every JSON answer.
const SCHEMA: u32 = 1;

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string_pretty(value).unwrap_or_default() + "\n"
}

fn lines(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().map(|line| line + "\n").collect()
}
