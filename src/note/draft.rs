//! The body of our own format: how it is written.

use super::markdown::{self, is_lead_in};
use super::{Item, Note};
use crate::text::words::note::{ANNOUNCES, LEXICON, NEXT};
use crate::text::{one_line, with_line_feeds};

/// A section of our format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Status,
    Priority,
    Next,
    Done,
    Verify,
    Gate,
    Blockers,
    Decisions,
    DoNotRedo,
    Questions,
}

impl Field {
    /// In the order in which they are written.
    pub const ALL: [Field; 10] = {
        use Field::*;
        [Status, Priority, Next, Done, Verify, Gate, Blockers, Decisions, DoNotRedo, Questions]
    };

    pub fn heading(self) -> &'static str {
        match self {
            Field::Status => "Status",
            Field::Priority => "Priority",
            Field::Next => "Next action",
            Field::Done => "Done",
            Field::Verify => "Verify",
            Field::Gate => "Gate",
            Field::Blockers => "Blockers",
            Field::Decisions => "Decisions",
            Field::DoNotRedo => "Do not redo",
            Field::Questions => "Open questions",
        }
    }

    /// The others hold one paragraph.
    pub fn is_list(self) -> bool {
        !matches!(self, Field::Status | Field::Priority | Field::Next | Field::Gate)
    }

    /// Whether its items may have code blocks and lists under them.
    pub(super) fn has_details(self) -> bool {
        matches!(self, Field::Blockers | Field::Decisions | Field::DoNotRedo | Field::Questions)
    }

    /// What a note states in this section.
    pub fn items(self, note: &Note) -> Vec<Item> {
        match self {
            Field::Status => note.status.as_slice().to_vec(),
            Field::Priority => note.priority.as_slice().to_vec(),
            Field::Next => note.next.clone(),
            Field::Done => note.done.clone(),
            Field::Verify => note.verify.iter().map(|it| Item { text: it.text.clone(), line: it.line }).collect(),
            Field::Gate => note.gate.as_slice().to_vec(),
            Field::Blockers => note.blockers.clone(),
            Field::Decisions => note.decisions.clone(),
            Field::DoNotRedo => note.do_not_redo.clone(),
            Field::Questions => note.questions.clone(),
        }
    }

    pub fn texts(self, note: &Note) -> Vec<String> {
        self.items(note).into_iter().map(|item| item.text).collect()
    }
}

/// The content of a note that is yet to be written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Draft {
    pub status: Option<String>,
    pub priority: Option<String>,
    pub next: Option<String>,
    pub gate: Option<String>,
    pub done: Vec<String>,
    /// Shell commands, without backticks.
    pub verify: Vec<String>,
    pub blockers: Vec<String>,
    pub decisions: Vec<String>,
    pub do_not_redo: Vec<String>,
    pub questions: Vec<String>,
}

impl Draft {
    /// What was given for a section.
    pub fn values(&self, field: Field) -> &[String] {
        match field {
            Field::Status => self.status.as_slice(),
            Field::Priority => self.priority.as_slice(),
            Field::Next => self.next.as_slice(),
            Field::Done => &self.done,
            Field::Verify => &self.verify,
            Field::Gate => self.gate.as_slice(),
            Field::Blockers => &self.blockers,
            Field::Decisions => &self.decisions,
            Field::DoNotRedo => &self.do_not_redo,
            Field::Questions => &self.questions,
        }
    }

    /// Whether every check means the same once its lines are joined.
    pub fn checks_fit_one_line(&self) -> bool {
        let swallows = |line: &str| line.contains("<<") || line.split_whitespace().any(|word| word.starts_with('#'));
        !self.verify.iter().any(|command| command.trim().lines().rev().skip(1).any(swallows))
    }

    /// The body in our format, without empty sections.
    pub fn to_markdown(&self) -> String {
        let contents = Field::ALL.map(|field| (field.heading(), Draft::content(field, self.values(field))));
        let sections = contents.into_iter().filter(|(_, content)| !content.is_empty());
        sections.map(|(heading, content)| format!("## {heading}\n\n{content}")).collect::<Vec<_>>().join("\n")
    }

    /// What stands under a section's heading. Each value becomes one line, but for its code blocks. A next action
    /// that is a list stays one, so that it reads back as several.
    pub fn content(field: Field, values: &[String]) -> String {
        let several_actions = values.first().filter(|_| field == Field::Next).and_then(|next| list_items(next));
        match several_actions {
            Some(actions) => lines(&actions, "- ", literal),
            None if field == Field::Verify => lines(values, "- ", code_span),
            None if field.has_details() => lines(values, "- ", with_code_blocks),
            None => lines(values, if field.is_list() { "- " } else { "" }, literal),
        }
    }
}

/// The items of `value` if it is a list of several, each with the lines under it.
fn list_items(value: &str) -> Option<Vec<String>> {
    let value = with_line_feeds(value);
    let mut lines = value.lines().filter(|line| !line.trim().is_empty()).peekable();
    let after_marker = |line| markdown::after_marker(str::trim(line)).filter(|item| !item.is_empty());
    let announces_steps = |line| LEXICON.tokens(line).iter().any(|token| token.is(ANNOUNCES | NEXT));
    // After "Add billing:" a list holds details.
    lines.next_if(|line| after_marker(line).is_none() && is_lead_in(line) && announces_steps(line));
    let indent = |line: &str| line.len() - line.trim_start().len();
    let outermost = indent(lines.peek()?);
    let mut items: Vec<String> = Vec::new();
    for line in lines {
        match after_marker(line).filter(|_| indent(line) <= outermost + 1) {
            Some(item) => items.push(item.to_owned()),
            None => items.last_mut()?.extend([" ", line.trim()]),
        }
    }
    (items.len() > 1).then_some(items)
}

fn lines(values: &[String], marker: &str, render: fn(&str) -> String) -> String {
    let values = values.iter().filter(|value| !value.trim().is_empty());
    values.flat_map(|value| [marker.to_owned(), render(value), "\n".to_owned()]).collect()
}

/// As [`literal`] up to the first code fence. From there on, line breaks and indentation carry meaning.
fn with_code_blocks(value: &str) -> String {
    let value = with_line_feeds(value);
    let is_fence = |line: &str| ["```", "~~~"].iter().any(|fence| line.trim_start().starts_with(fence));
    let lines: Vec<&str> = value.trim_end().lines().collect();
    let fences: Vec<usize> = (0..lines.len()).filter(|&index| is_fence(lines[index])).collect();
    let [first, _, ..] = fences[..] else { return literal(&value) };
    let indent = &lines[first][..lines[first].len() - lines[first].trim_start().len()];
    let nested = lines[first..].iter().map(|line| match line.strip_prefix(indent).unwrap_or(line) {
        "" => "\n".to_owned(),
        line => format!("\n  {line}"),
    });
    literal(&lines[..first].join("\n")) + &nested.collect::<String>()
}

/// One line, with a backslash where its start would otherwise be block syntax or a checkbox.
fn literal(value: &str) -> String {
    let mut line = one_line(value);
    let (digits, rest) = line.split_at(line.bytes().take_while(u8::is_ascii_digit).count());
    let is_syntax = match rest.as_bytes() {
        [b'\\', ..] => true,
        [b'.' | b')', after @ ..] if !digits.is_empty() => after.first().is_none_or(u8::is_ascii_whitespace),
        _ if !digits.is_empty() => false,
        [b'*', b'*', after, ..] => !after.is_ascii_alphanumeric(),
        [b'`', b'`', b'`', ..] | [b'[', _, b']', ..] => true,
        [first, ..] => b"#>-+*_=~<|".contains(first),
        [] => false,
    };
    if is_syntax {
        line.insert(digits.len(), '\\');
    }
    line
}

/// A command on one line, between more backticks than it holds in a row.
fn code_span(command: &str) -> String {
    let mut line = String::new();
    for part in command.split(['\n', '\r']).map(str::trim).filter(|part| !part.is_empty()) {
        if line.ends_with('\\') {
            line.pop();
        } else if !line.is_empty() {
            let goes_on = line.ends_with(['&', '|', ';', '{', '('])
                || [" do", " then", " else"].iter().any(|word| line.ends_with(word));
            line.push_str(if goes_on { " " } else { "; " });
        }
        line.push_str(part);
    }
    let fence = "`".repeat(line.split(|c| c != '`').map(str::len).max().unwrap_or(0) + 1);
    let padding = if fence.len() > 1 { " " } else { "" };
    format!("{fence}{padding}{line}{padding}{fence}")
}
