//! Front matter, read one key at a time. That gives each value its line, lets the other keys survive a broken one,
//! and leaves an alias nothing to expand.

use serde::de::IgnoredAny;

use super::heading::{self, Role};
use super::label::{self, Label};
use super::text::{is_branch_name, lines_inclusive, one_line};
use super::{Item, Limit, Note, checks, instruction, progress};
use crate::text::check_yaml_limits;
pub use crate::text::yaml::entries;
use crate::text::yaml::{Entry, key_of};

/// A note cut in two.
pub struct Parts<'a> {
    pub yaml: &'a str,
    /// The closing `---` is missing.
    pub unclosed: bool,
    pub body: &'a str,
    pub body_line: usize,
}

/// The note without its front matter.
pub fn body(text: &str) -> &str {
    split(text).body
}

/// Finds the front matter. A leading `---` that no key follows is a horizontal rule.
pub fn split(text: &str) -> Parts<'_> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    let all_body = Parts { yaml: "", unclosed: false, body: text, body_line: 1 };
    let Some(opening) = lines_inclusive(text).next().filter(|line| line.trim_end() == "---") else { return all_body };
    let rest = &text[opening.len()..];
    let is_closing = |line: &str| matches!(line.trim_end(), "---" | "...");
    let first = lines_inclusive(rest).find(|line| !line.trim().is_empty() && !line.starts_with("# "));
    if !first.is_some_and(|line| is_closing(line) || key_of(line.trim_start()).is_some()) {
        return all_body;
    }
    let measure = |ends: &dyn Fn(&str) -> bool| {
        lines_inclusive(rest)
            .take_while(|line| !ends(line))
            .fold((0, 0), |(n, bytes), line| (n + 1, bytes + line.len()))
    };
    // A `---` after the first section heading is a rule in the body.
    let (lines, bytes) = measure(&|line| is_closing(line) || line.starts_with("## "));
    if let Some(closing) = lines_inclusive(&rest[bytes..]).next().filter(|line| is_closing(line)) {
        return Parts {
            yaml: &rest[..bytes],
            unclosed: false,
            body: &rest[bytes + closing.len()..],
            body_line: lines + 3,
        };
    }
    let (lines, bytes) = measure(&|line| line.trim().is_empty() || line.starts_with('#'));
    Parts { yaml: &rest[..bytes], unclosed: true, body: &rest[bytes..], body_line: lines + 2 }
}

/// Reads what the front matter states. Of two keys with one meaning, the first counts.
pub fn read(parts: &Parts) -> Result<Note, Limit> {
    check_yaml_limits(parts.yaml)?;
    let broken_front_matter = if parts.unclosed { Some(1) } else { first_broken_line(parts.yaml) };
    let mut note = Note { broken_front_matter, ..Note::default() };
    for entry in entries(parts.yaml) {
        let text = || scalar(entry.value);
        match entry.key {
            "format" => note.format = note.format.or_else(|| text()?.parse().ok()),
            "written" => note.written = note.written.or_else(text),
            "handover_chain" => note.chain = note.chain.or_else(text),
            "handover_digest" => note.chain_digest = note.chain_digest.or_else(text),
            "pins" => note.pins.extend(items(&entry).into_iter().map(|pin| pin.text)),
            key if label::meaning(key).is_none() => add_section(&mut note, &entry),
            key => add_checkout(&mut note, key, entry.value),
        }
    }
    // A stamp leaves other tools' groups in place, and they must not stand in for what it leaves out.
    if note.format.is_none() {
        for group in entries(parts.yaml).iter().filter(|entry| label::is_group(entry.key)) {
            fields(group.value).into_iter().for_each(|(key, value)| add_checkout(&mut note, key, value));
        }
    }
    Ok(note)
}

fn add_checkout(note: &mut Note, key: &str, value: &str) {
    let Some(label) = label::meaning(key) else { return };
    let fields = fields(value);
    let own = fields.iter().find(|(key, _)| label::only_introduces(key)).map(|&(_, value)| value);
    let Some(value) = own.or(fields.is_empty().then_some(value)) else { return };
    match label {
        Label::Branch | Label::CurrentBranch => note.branch = note.branch.take().or_else(|| branch(value)),
        Label::Git => note.branch = note.branch.take().or_else(|| label::branch_in_git_line(&scalar(value)?)),
        Label::Commit | Label::Head => note.head = note.head.take().or_else(|| label::head_in(&scalar(value)?)),
        Label::Dirty | Label::Tree => note.dirty = note.dirty.or_else(|| label::dirty_in(label, &scalar(value)?)),
        Label::Other => {}
    }
}

/// The outermost keys of a mapping with the rest of their lines. Any other value has none.
fn fields(value: &str) -> Vec<(&str, &str)> {
    if let Some(flow) = value.trim().strip_prefix('{') {
        let mut depth = 0_isize;
        let is_comma = |c| {
            depth += isize::from(matches!(c, '{' | '[')) - isize::from(matches!(c, '}' | ']'));
            depth < 0 || depth == 0 && c == ','
        };
        return flow.split(is_comma).filter_map(|field| key_of(field.trim())).collect();
    }
    let is_content = |line: &&str| !line.trim().is_empty() && !line.trim_start().starts_with('#');
    if value.lines().next().as_ref().is_some_and(is_content) {
        return Vec::new();
    }
    let mut lines = value.lines().filter(is_content).peekable();
    let indent = lines.peek().map_or("", |first| &first[..first.len() - first.trim_start().len()]);
    lines.filter_map(|line| key_of(line.strip_prefix(indent)?)).collect()
}

fn branch(value: &str) -> Option<String> {
    let text = scalar(value)?;
    if is_branch_name(&text) {
        Some(text.strip_prefix("refs/heads/").unwrap_or(&text).to_owned())
    } else {
        label::branch_in(&text)
    }
}

/// Only the position of an error is kept, because its message quotes the text.
fn first_broken_line(yaml: &str) -> Option<usize> {
    if yaml.trim().is_empty() {
        return None;
    }
    let error = serde_yaml::from_str::<IgnoredAny>(yaml).err()?;
    Some(error.location().map_or(1, |location| location.line().min(yaml.lines().count())) + 1)
}

fn add_section(note: &mut Note, entry: &Entry) {
    let Some(role) = heading::role_of_key(entry.key) else { return };
    let mut items = items(entry);
    items.retain(|item| role == Role::Gate || !progress::says_nothing(&item.text));
    match role {
        Role::Status if note.status.is_none() => note.status = items.into_iter().next(),
        Role::Priority if note.priority.is_none() => note.priority = items.into_iter().next(),
        Role::Gate if note.gate.is_none() => {
            note.gate = items.into_iter().find(|gate| !progress::is_passed(&gate.text))
        }
        Role::Next if note.next.is_empty() => note.next = items,
        Role::Done => note.done.extend(items),
        Role::Verify => note.verify.extend(items.into_iter().map(checks::from_value)),
        Role::Blockers => note.blockers.extend(items),
        Role::Decisions => note.decisions.extend(items),
        Role::DoNotRedo => note.do_not_redo.extend(items),
        Role::Questions => note.questions.extend(items),
        _ => {}
    }
}

/// The value as a list. A scalar is a list of one.
fn items(entry: &Entry) -> Vec<Item> {
    let value = entry.value.trim();
    // An alias could repeat a long string thousands of times.
    if value.starts_with('[')
        && !(value.contains('&') && value.contains('*'))
        && let Ok(texts) = serde_yaml::from_str::<Vec<String>>(value)
    {
        return texts.iter().map(|text| Item { text: one_line(text), line: entry.line + 1 }).collect();
    }
    let subject = fields(entry.value).into_iter().find(|(key, _)| instruction::names_the_subject(key));
    if let Some(text) = subject.and_then(|(_, value)| prose(value)) {
        return vec![Item { text, line: entry.line + 1 }];
    }
    let lines: Vec<&str> = entry.value.lines().collect();
    let first = lines.iter().position(|line| !matches!(line.trim(), "" | "|" | "|-") && !line.trim().starts_with('#'));
    let marker = first.and_then(|first| {
        let content = lines[first].trim_start().strip_prefix("- ")?;
        lines[first].strip_suffix(content)
    });
    let Some(marker) = marker else {
        return Vec::from_iter(prose(entry.value).map(|text| Item { text, line: entry.line + 1 }));
    };
    let mut items = Vec::new();
    let mut line = entry.line + 1;
    for group in lines.chunk_by(|_, next| !next.starts_with(marker)) {
        items.extend(group.join("\n").strip_prefix(marker).and_then(prose).map(|text| Item { text, line }));
        line += group.len();
    }
    items
}

/// A sentence, in which `fix #12` keeps its number although YAML sees a comment there.
fn prose(value: &str) -> Option<String> {
    let plain = value.trim();
    let has_number = plain.split(" #").skip(1).any(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    if has_number && !plain.starts_with(['"', '\'', '|', '>']) { Some(one_line(plain)) } else { scalar(value) }
}

/// A value as text, or as it is written where it is no YAML scalar.
fn scalar(value: &str) -> Option<String> {
    let plain = value.trim();
    if plain.is_empty() {
        return None;
    }
    let text = serde_yaml::from_str::<Option<String>>(value).unwrap_or_else(|_| Some(plain.to_owned()))?;
    Some(one_line(&text)).filter(|text| !text.is_empty())
}
