//! Reads and writes handover notes: text in, structure out. Nothing here touches git or files.
//!
//! Start at [`read`]. Our own format goes to the strict reader in `own`. Any other text goes through `markdown` (lines to
//! blocks), `outline` (blocks to a tree of tokens, with roles and ages) and `fields` (candidates, scored).

mod draft;
mod fields;
mod likeness;
mod markdown;
mod mentions;
mod outline;
mod own;
mod pin_lines;
mod pointer;
#[cfg(test)]
mod properties;
mod risk;
mod shell;
mod stamp;
#[cfg(test)]
mod tests;
mod waiting;

pub use draft::{Draft, Field};
pub use fields::plan::{Task, find_task, has_blueprint_id, tasks};
pub use likeness::is_blocked_by;
pub use mentions::{
    Assertion, Citation, Manifest, Mention, Verb, all_mentions, assertions, citations, is_test_command, mentions,
    named_trunk,
};
pub use pin_lines::lines_of_pins;
pub use pointer::sole_link;
pub use risk::{Risk, risk, tuning as risk_tuning};
pub use stamp::{Stamp, stamp};
pub use waiting::waits_on_outside;

pub use crate::text::Limit;
use crate::text::words::note::{LEXICON, NO_BRANCH};
use crate::text::{check_yaml_limits, with_line_feeds, yaml};
use markdown::{Block, front_matter};
use outline::{Outline, Role};

/// What the tool that fits the weights needs.
pub mod tuning {
    pub use super::fields::score::{Candidate, Choice, choose_by};
    pub use super::{Item, Note, read};

    /// The candidates that `text` has for each scored field.
    pub fn candidates(text: &str) -> Vec<(&'static str, Vec<Candidate>)> {
        let blocks = super::blocks(&super::with_line_feeds(text));
        super::fields::candidates(&super::Outline::of(&blocks)).into()
    }
}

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
    /// Only where the reader is unsure of the next step, and `next` is empty.
    pub guess: Option<Guess>,
    pub rival: Option<Rival>,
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

impl Note {
    pub fn commands(&self) -> impl Iterator<Item = &str> {
        self.verify.iter().filter_map(|check| check.command.as_deref())
    }

    /// The first of its commands that could show whether a step worked. Our own format lists no others.
    pub fn check(&self) -> Option<&str> {
        self.commands().find(|command| self.format.is_some() || shell::may_check(command))
    }
}

/// One statement of a note.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Item {
    /// One line, with its inline Markdown and without its list marker.
    pub text: String,
    /// Counted from 1.
    pub line: usize,
}

/// The likeliest next step of a note that does not make it clear.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Guess {
    pub step: Item,
    /// The first and the last line of its section.
    pub lines: (usize, usize),
}

/// The likeliest step outside the chosen section, in a note that lists steps in several places.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rival {
    pub step: Item,
    /// It may well be the one that the note means.
    pub is_close: bool,
}

/// One way to verify the work.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Check {
    pub command: Option<String>,
    pub text: String,
    pub line: usize,
}

/// The sections that a new note inherits from the previous one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Carried {
    Decisions,
    DoNotRedo,
    Questions,
}

/// Reads a note, in our format or any other.
pub fn read(text: &str) -> Result<Note, Limit> {
    let text = with_line_feeds(text);
    let parts = front_matter::split(&text);
    check_yaml_limits(parts.yaml)?;
    let mut note = Note { broken_front_matter: parts.broken_line(), ..Note::default() };
    let others = yaml::entries(parts.yaml).into_iter().filter(|entry| !own::read_key(&mut note, entry));
    let mut blocks: Vec<Block> = others.flat_map(|entry| front_matter::section(&entry)).collect();
    // Other tools write "detached" where ours leaves the key out.
    note.branch.take_if(|name| note.format.is_none() && LEXICON.whole(name).has(NO_BRANCH));
    note.date = note.written.as_deref().and_then(|written| outline::date_in(&crate::text::tokens(written)));
    if blocks.is_empty()
        && let Some(ours) = own::read_body(&note, parts.body, parts.body_line)
    {
        return Ok(ours);
    }
    blocks.extend(markdown::parse(parts.body, parts.body_line));
    fields::fill(&mut note, &Outline::of(&blocks));
    Ok(note)
}

/// Whether `draft` has the section, even an empty one, in its body or as a front-matter key.
pub fn has_section(draft: &str, section: Carried) -> bool {
    let role = match section {
        Carried::Decisions => Role::Decisions,
        Carried::DoNotRedo => Role::DoNotRedo,
        Carried::Questions => Role::Questions,
    };
    Outline::of(&blocks(&with_line_feeds(draft))).nodes.iter().any(|node| node.role() == Some(role))
}

/// The blocks of the front matter and of the body.
fn blocks(text: &str) -> Vec<Block> {
    let parts = front_matter::split(text);
    let keys = yaml::entries(parts.yaml).into_iter().flat_map(|entry| front_matter::section(&entry));
    keys.chain(markdown::parse(parts.body, parts.body_line)).collect()
}
