//! Reads and writes handover notes: text in, structure out. Nothing here touches git or files.
//!
//! A body goes through `blocks` (Markdown structure), `outline` (which block plays which role, and how old it is),
//! then `environment`, `steps`, `status`, `checks` and `sections`, which each pick their part of the [`Note`].

mod blocks;
mod branch;
mod checks;
mod cues;
mod draft;
mod entries;
mod environment;
mod front_matter;
mod heading;
mod inline;
mod instruction;
mod label;
#[cfg(test)]
mod layouts;
mod makeshift;
mod mask;
mod mentions;
mod outline;
mod pairs;
mod pin_lines;
mod plan;
mod pointer;
mod progress;
#[cfg(test)]
mod properties;
mod risk;
mod sections;
mod shell;
mod stamp;
mod status;
mod steps;
mod stray;
mod subject;
#[cfg(test)]
mod tests;
mod text;
mod vocabulary;
mod wrapper;

pub use cues::{is_blocked_by, waits_on_outside};
pub use draft::{Draft, Field};
pub use mentions::{
    Assertion, Citation, Manifest, Mention, Verb, all_mentions, assertions, citations, is_test_command, mentions,
    named_trunk,
};
pub use pin_lines::lines_of_pins;
pub use plan::{find_task, tasks};
pub use pointer::sole_link;
pub use risk::{Risk, risk, tuning as risk_tuning};
pub use sections::{Carried, has_section};
pub use stamp::{Stamp, stamp};

pub use crate::text::Limit;

/// What a note states. None of it has been checked.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Note {
    pub format: Option<u32>,
    pub branch: Option<String>,
    /// Hex digits, as stated.
    pub head: Option<String>,
    pub dirty: Option<bool>,
    pub written: Option<String>,
    /// `handover_chain`: the path of the previous note.
    pub chain: Option<String>,
    /// `handover_digest`: the digest of the previous note.
    pub chain_digest: Option<String>,
    /// Opaque to the reader.
    pub pins: Vec<String>,
    pub status: Option<Item>,
    pub priority: Option<Item>,
    /// Only a gate that is still open.
    pub gate: Option<Item>,
    /// The open items of the best next-step section. The first is the next action.
    pub next: Vec<Item>,
    /// The lines to read for the next step, first to last, where the reader is unsure of it and `next` is empty.
    pub look_at: Option<(usize, usize)>,
    pub done: Vec<Item>,
    pub verify: Vec<Check>,
    pub blockers: Vec<Item>,
    pub decisions: Vec<Item>,
    pub do_not_redo: Vec<Item>,
    pub questions: Vec<Item>,
    /// Cautions and "do not" lines outside `do_not_redo`, the weightiest first.
    pub warnings: Vec<Item>,
    /// The day that the note gives for itself, or for its newest entry.
    pub date: Option<jiff::civil::Date>,
    /// The line in which the note calls itself deprecated, superseded or archived.
    pub deprecated: Option<Item>,
    /// The line at which the front matter stops being YAML.
    pub broken_front_matter: Option<usize>,
}

/// One statement of a note.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Item {
    /// One line, with its inline Markdown and without its list marker.
    pub text: String,
    /// Counted from 1.
    pub line: usize,
}

/// One way to verify the work.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Check {
    pub command: Option<String>,
    pub text: String,
    pub line: usize,
}

/// Reads a note, in our format or any other.
pub fn read(text: &str) -> Result<Note, Limit> {
    let text = text::with_line_feeds(text);
    let parts = front_matter::split(&text);
    let mut note = front_matter::read(&parts)?;
    let outline = outline::Outline::of(parts.body, parts.body_line);
    sections::fill(&mut note, &outline);
    if note.format.is_none() {
        environment::fill(&mut note, &outline);
    }
    Ok(note)
}
