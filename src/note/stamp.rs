//! The front matter that `takeover write` puts on a draft.

use std::fmt::Write;

use super::markdown::front_matter;
use super::own::is_checkout_key;
use crate::text::{with_line_feeds, yaml};

const OWN_KEYS: [&str; 5] = ["format", "written", "handover_chain", "handover_digest", "pins"];

/// What the tool, rather than the author, states about a note.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stamp {
    pub branch: Option<String>,
    pub head: Option<String>,
    pub dirty: Option<bool>,
    pub written: String,
    pub chain: Option<String>,
    pub chain_digest: Option<String>,
    pub pins: Vec<String>,
}

/// Puts `stamp` on `draft`, in place of whatever the draft's front matter says about the same things.
pub fn stamp(stamp: &Stamp, draft: &str) -> String {
    let parts = front_matter::split(draft);
    let mut note = String::from("---\nformat: 1\n");
    for (key, value) in [
        ("branch", stamp.branch.as_deref().map(scalar)),
        ("head", stamp.head.as_deref().map(quoted)),
        ("dirty", stamp.dirty.map(|dirty| dirty.to_string())),
        ("written", Some(scalar(&stamp.written))),
        ("handover_chain", stamp.chain.as_deref().map(scalar)),
        ("handover_digest", stamp.chain_digest.as_deref().map(quoted)),
    ] {
        note.extend(value.map(|value| format!("{key}: {value}\n")));
    }
    for entry in yaml::entries(parts.yaml).iter().filter(|entry| !is_stamped(entry.key)) {
        note.push_str(with_line_feeds(entry.source).trim_end());
        note.push('\n');
    }
    if !stamp.pins.is_empty() {
        note.push_str("pins:\n");
        note.extend(stamp.pins.iter().map(|pin| format!("  - {}\n", quoted(pin))));
    }
    note + "---\n" + parts.body
}

/// Other tools' names for branch and head go too: they would stand in for a value that the stamp leaves out.
fn is_stamped(key: &str) -> bool {
    OWN_KEYS.contains(&key) || is_checkout_key(key)
}

/// Leaves `text` unquoted only where no YAML parser takes it for a number, a boolean or null.
fn scalar(text: &str) -> String {
    let is_simple = text.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '.')
        && !text.ends_with(':')
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "._/-:".contains(c));
    let is_word = text.starts_with(|c: char| c.is_ascii_alphabetic())
        && !["null", "true", "false", "yes", "no", "on", "off", "y", "n"]
            .iter()
            .any(|word| text.eq_ignore_ascii_case(word));
    if is_simple && (is_word || text.contains('/') || text.ends_with('Z')) { text.to_owned() } else { quoted(text) }
}

fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => quoted.extend(['\\', c]),
            _ if c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}') => {
                _ = write!(quoted, "\\u{:04x}", u32::from(c));
            }
            _ => quoted.push(c),
        }
    }
    quoted + "\""
}
