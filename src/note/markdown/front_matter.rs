//! Front matter: where it ends, and its values.

use serde::de::IgnoredAny;

use super::{Block, Kind, after_marker, line};
use crate::text::yaml::{Entry, key_of};
use crate::text::{lines_inclusive, one_line};

/// A note cut in two.
pub struct Parts<'a> {
    pub yaml: &'a str,
    /// The closing `---` is missing.
    unclosed: bool,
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

impl Parts<'_> {
    /// The line at which it stops being YAML. Only the position of an error is kept, because its message quotes the text.
    pub fn broken_line(&self) -> Option<usize> {
        if self.unclosed || self.yaml.trim().is_empty() {
            return self.unclosed.then_some(1);
        }
        let error = serde_yaml::from_str::<IgnoredAny>(self.yaml).err()?;
        Some(error.location().map_or(1, |location| location.line().min(self.yaml.lines().count())) + 1)
    }
}

/// `entry` as a section: its key is the title, and its value the content.
pub fn section(entry: &Entry) -> Vec<Block> {
    let edge = |kind, text| Block::new(kind, text, entry.line + 1, 0);
    [vec![edge(Kind::Open, entry.key)], values(entry), vec![edge(Kind::Close, "")]].concat()
}

/// The items of a list, the lines of a mapping, or a scalar.
pub fn values(entry: &Entry) -> Vec<Block> {
    let first_line = entry.line + 1;
    let value = entry.value.trim();
    // An alias could repeat a long string thousands of times.
    if value.starts_with('[')
        && !(value.contains('&') && value.contains('*'))
        && let Ok(texts) = serde_yaml::from_str::<Vec<String>>(value)
    {
        return texts.iter().map(|text| Block::new(Kind::Bullet, &one_line(text), first_line, 0)).collect();
    }
    if let Some(pairs) = value.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) {
        return pairs.split(',').map(|pair| Block::new(Kind::Bullet, &one_line(pair), first_line, 0)).collect();
    }
    let is_quoted = value.starts_with(['"', '\'']);
    let mut blocks: Vec<Block> = Vec::new();
    for (index, source) in entry.value.lines().enumerate() {
        let (indent, text) = line::unindent(source);
        let item = after_marker(text).or(key_of(text).map(|_| text)).filter(|_| index > 0 && !is_quoted);
        match (item, blocks.last_mut()) {
            _ if matches!(text, "" | "|" | "|-" | "-") || text.starts_with("# ") => {}
            (None, Some(last)) => last.text.extend([" ", text]),
            _ => blocks.push(Block::new(Kind::Bullet, item.unwrap_or(text), first_line + index, indent)),
        }
    }
    blocks.into_iter().filter_map(|block| Some(Block { text: prose(&block.text)?, ..block })).collect()
}

/// A sentence, in which `fix #12` keeps its number although YAML sees a comment there.
fn prose(value: &str) -> Option<String> {
    let plain = value.trim();
    let has_number = plain.split(" #").skip(1).any(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    if has_number && !plain.starts_with(['"', '\'', '|', '>']) { Some(one_line(plain)) } else { scalar(value) }
}

/// A value as text, or as it is written where it is no YAML scalar.
pub fn scalar(value: &str) -> Option<String> {
    let plain = value.trim();
    if plain.is_empty() {
        return None;
    }
    let text = serde_yaml::from_str::<Option<String>>(value).unwrap_or_else(|_| Some(plain.to_owned()))?;
    Some(one_line(&text)).filter(|text| !text.is_empty())
}
