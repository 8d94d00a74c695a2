//! All wording: text in English and Chinese, JSON and SARIF. Whatever came from a note or a repository passes
//! through a [`Voice`] first.

/// Picks the English or the Chinese format string.
macro_rules! say {
    ($voice:expr, $english:literal, $chinese:literal $(, $argument:expr)* $(,)?) => {
        match $voice.lang {
            $crate::config::Lang::En => format!($english $(, $argument)*),
            $crate::config::Lang::Zh => format!($chinese $(, $argument)*),
        }
    };
}

#[macro_use]
mod messages;

pub mod agent;
pub mod brief;
pub mod brief_json;
pub mod brief_markdown;
pub mod check;
mod details;
pub mod doctor;
pub mod error;
pub mod finding;
pub mod help;
pub mod hook;
pub mod install;
pub mod leaks;
mod names;
pub mod notes;
mod progress;
pub mod push;
mod ranked;
mod reason;
pub mod rebuilt;
pub mod recover;
pub mod redact;
pub mod remedy;
pub mod sarif;
pub mod sessions;
mod shell;
pub mod show;
mod standing;
mod step;
mod style;
pub mod sync;
pub mod usage;
pub mod verify;
mod voice;
pub mod write;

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

/// "1 commit", "2 commits".
fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
