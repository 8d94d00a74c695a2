//! YAML cut at its top-level keys. Parsing each by itself gives it a line, lets the other keys survive a broken one,
//! and leaves an alias nothing to expand.

use super::{is_wordy, lines_inclusive};

/// A line that starts in the first column, with the lines that belong to it.
pub struct Entry<'a> {
    /// Empty where the line has none.
    pub key: &'a str,
    /// What follows the colon.
    pub value: &'a str,
    /// The key and its value, as written.
    pub source: &'a str,
    /// Counted from 1.
    pub line: usize,
}

/// Cuts all of `yaml` into entries, in order.
pub fn entries(yaml: &str) -> Vec<Entry<'_>> {
    let mut starts = Vec::new();
    let mut offset = 0;
    for (index, line) in lines_inclusive(yaml).enumerate() {
        if index == 0 || line.starts_with(|first: char| !first.is_whitespace() && !"-#]}".contains(first)) {
            let (key, value) = key_of(line).unwrap_or(("", line));
            starts.push((key, offset, offset + line.len() - value.len(), index + 1));
        }
        offset += line.len();
    }
    let ends = starts.iter().skip(1).map(|start| start.1).chain([yaml.len()]);
    let entry =
        |(&(key, start, value, line), end)| Entry { key, source: &yaml[start..end], value: &yaml[value..end], line };
    starts.iter().zip(ends).map(entry).collect()
}

/// The key that `line` starts with, and what follows its colon.
pub fn key_of(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once(':')?;
    let name = key.trim_end().trim_matches(['"', '\'']);
    let is_name =
        name.starts_with(|c| is_wordy(c) || c == '_') && name.chars().all(|c| is_wordy(c) || "_-. ".contains(c));
    is_name.then_some((name, value))
}
