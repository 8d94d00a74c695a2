//! What a note names, wherever it stands: text in, [`Mention`]s out. Whether any of it exists is for `review` to say.
//!
//! Start at `line`, which walks the tokens of one line. `shape` and `path` say what a token is, and `verb` what its
//! clause does to it. `assertion` finds what a claim says beyond its names. The words are in `data/words/*/mentions.txt`.

mod assertion;
mod citation;
mod line;
mod path;
mod shape;
#[cfg(test)]
mod tests;
mod verb;

use std::collections::HashSet;

pub use assertion::{Assertion, assertions, is_test_command, named_trunk};
pub use citation::{Citation, Manifest, Mention, Verb};

use super::{Note, front_matter};
use crate::text::{lines_inclusive, start_of};

/// No person reads further than this, in one line or in all.
const LONGEST_LINE: usize = 16 << 10;
const MOST_MENTIONS: usize = 20_000;

/// Every mention in `text`, whose first line has the number `first_line`.
pub fn mentions(text: &str, first_line: usize) -> Vec<Mention> {
    let (mut found, mut fence) = (Vec::new(), None);
    for (text, number) in lines_inclusive(text).zip(first_line..) {
        match (fence, fence_of(text)) {
            _ if found.len() >= MOST_MENTIONS => break,
            (None, Some(opening)) => fence = Some(opening),
            (Some(opening), Some(closing)) if closing.starts_with(opening) => fence = None,
            _ => found.extend(line::mentions(start_of(text, LONGEST_LINE), number, fence.is_some())),
        }
    }
    found
}

/// Every mention in a note. In our own format, the front matter is bookkeeping and names nothing.
pub fn all_mentions(text: &str, note: &Note) -> Vec<Mention> {
    let parts = front_matter::split(text);
    if note.format.is_some() || !note.pins.is_empty() {
        mentions(parts.body, parts.body_line)
    } else {
        mentions(text, 1)
    }
}

/// The backticks or tildes with which `line` opens or closes a code block.
fn fence_of(line: &str) -> Option<&str> {
    let line = line.trim_start_matches([' ', '\t', '>']);
    let mark = line.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
    let (fence, info) = line.split_at(line.len() - line.trim_start_matches(mark).len());
    (fence.len() >= 3 && !info.contains(mark)).then_some(fence)
}

/// What `text` points at, in order and each once. A branch that it says to create is left out: it need not exist.
pub fn citations(text: &str) -> Vec<Citation> {
    let is_new_branch = |it: &Mention| matches!(it.citation, Citation::Branch { .. }) && it.verb == Verb::Makes;
    let (new_branches, others): (Vec<_>, Vec<_>) = mentions(text, 1).into_iter().partition(is_new_branch);
    let mut seen: HashSet<Citation> = new_branches.into_iter().map(|mention| mention.citation).collect();
    others.into_iter().map(|mention| mention.citation).filter(|citation| seen.insert(citation.clone())).collect()
}
