//! A JSON file with comments, in which one member can be added or removed while every other byte stays.
//!
//! `jsonc-parser` says where everything is. Its own editor is not used: it lays out again each object that it touches.

use std::ops::Range;

use jsonc_parser::common::Ranged;
use jsonc_parser::tokens::Token;
use jsonc_parser::{CollectOptions, CommentCollectionStrategy, ParseOptions, ast, parse_to_ast};
use serde_json::Value;

/// What the agents accept: strict JSON, but for comments.
const SYNTAX: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_loose_object_property_names: false,
    allow_trailing_commas: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

pub struct Document {
    text: String,
    pub root: Member,
    commas: Vec<usize>,
    comments: Vec<usize>,
}

#[derive(PartialEq)]
pub enum Shape {
    Object,
    List,
    Text(String),
    Other,
}

/// A value, with its key if it is in an object.
pub struct Member {
    pub key: Option<String>,
    pub shape: Shape,
    pub members: Vec<Member>,
    /// From the key to the end of the value.
    whole: Range<usize>,
    value_start: usize,
}

impl Member {
    fn new(value: &ast::Value, key: Option<(&str, usize)>) -> Member {
        let keyed = |it: &ast::ObjectProp| Member::new(&it.value, Some((it.name.as_str(), it.start())));
        let (shape, members) = match value {
            ast::Value::Object(object) => (Shape::Object, object.properties.iter().map(keyed).collect()),
            ast::Value::Array(list) => {
                (Shape::List, list.elements.iter().map(|item| Member::new(item, None)).collect())
            }
            ast::Value::StringLit(text) => (Shape::Text(text.value.to_string()), Vec::new()),
            _ => (Shape::Other, Vec::new()),
        };
        let whole = key.map_or(value.start(), |(_, start)| start)..value.end();
        Member { key: key.map(|(name, _)| name.to_owned()), shape, members, whole, value_start: value.start() }
    }

    /// Of repeated keys the last counts, as it does for the agents.
    pub fn get(&self, key: &str) -> Option<&Member> {
        self.members.iter().rfind(|member| member.key.as_deref() == Some(key))
    }
}

impl Document {
    /// Fails with the line at which the text stops being JSON.
    pub fn parse(text: String) -> Result<Document, usize> {
        // Spaces for a byte order mark keep every offset.
        let plain = text.strip_prefix('\u{feff}').map_or_else(|| text.clone(), |rest| format!("   {rest}"));
        let collect = CollectOptions { comments: CommentCollectionStrategy::AsTokens, tokens: true };
        let parsed = parse_to_ast(&plain, &collect, &SYNTAX).map_err(|error| error.line_display())?;
        let tokens = parsed.tokens.unwrap_or_default();
        let starts = |wanted: fn(&Token) -> bool| {
            tokens.iter().filter(|it| wanted(&it.token)).map(|it| it.range.start).collect()
        };
        Ok(Document {
            root: Member::new(&parsed.value.ok_or(1_usize)?, None),
            commas: starts(|token| matches!(token, Token::Comma)),
            comments: starts(|token| matches!(token, Token::CommentLine(_) | Token::CommentBlock(_))),
            text,
        })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn has_comment_in(&self, member: &Member) -> bool {
        self.comments.iter().any(|start| member.whole.contains(start))
    }

    /// The text with a new last member in `parent`, laid out like the rest of the file.
    pub fn with(&self, parent: &Member, key: Option<&str>, value: &Value) -> String {
        let newline = if self.text.contains("\r\n") { "\r\n" } else { "\n" };
        let step = self.root.members.first().and_then(|first| self.indent_of(first));
        let step = step.filter(|step| !step.is_empty()).unwrap_or("  ");
        let label = key.map(|key| format!("{}: ", Value::from(key))).unwrap_or_default();
        let on_own_lines = |indent: &str| -> String {
            let line = |line: &str| {
                let depth = (line.len() - line.trim_start().len()) / 2;
                format!("{newline}{indent}{}{}", step.repeat(depth), line.trim_start())
            };
            format!("{label}{value:#}").lines().map(line).collect()
        };
        let (at, added) = match parent.members.last().map(|last| (last.whole.end, self.indent_of(last))) {
            Some((end, Some(indent))) => (end, format!(",{}", on_own_lines(indent))),
            Some((end, None)) => (end, format!(", {label}{value}")),
            None => {
                let outer = self.indent_of(parent).unwrap_or_default();
                let closes_below = self.text[parent.value_start..parent.whole.end].contains('\n');
                let closing = if closes_below { String::new() } else { format!("{newline}{outer}") };
                (parent.value_start + 1, on_own_lines(&format!("{outer}{step}")) + &closing)
            }
        };
        [&self.text[..at], &added, &self.text[at..]].concat()
    }

    /// The text without `member` of `parent`, its comma and the space before it.
    pub fn without(&self, parent: &Member, member: &Member) -> String {
        let Range { start, end } = member.whole;
        let previous = self.commas.iter().rfind(|&&comma| (parent.value_start..start).contains(&comma));
        let comma = previous.or_else(|| self.commas.iter().find(|&&comma| (end..parent.whole.end).contains(&comma)));
        let opening = previous.copied().unwrap_or(parent.value_start) + 1;
        // The line break that ends a `//` comment must stay.
        let from = if self.text[opening..start].trim().is_empty() { opening } else { start };
        let kept = self.text.char_indices().filter(|(at, _)| !(from..end).contains(at) && Some(at) != comma);
        kept.map(|(_, character)| character).collect()
    }

    /// `None` unless the member is the first thing on its line.
    fn indent_of(&self, member: &Member) -> Option<&str> {
        let (_, indent) = self.text[..member.whole.start].rsplit_once('\n')?;
        indent.trim().is_empty().then_some(indent)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn an_added_member_can_be_removed_without_a_trace() {
        for original in [
            r#"{"a":1}"#,
            "{\n}\n",
            "{\r\n\t\"a\": [1, 2.50, 1e3],\r\n\t\"b\": \"\\\"//\\\\\"\r\n}",
            "\u{feff}// Ours\n{\n    \"a\": true /* on */ // why\n}\n",
        ] {
            let before = Document::parse(original.into()).unwrap();
            let after = Document::parse(before.with(&before.root, Some("new"), &json!({"list": [1]}))).unwrap();
            let added = after.root.get("new").unwrap();
            assert_eq!(added.get("list").unwrap().members.len(), 1);
            assert_eq!(after.without(&after.root, added), original);
        }
    }

    #[test]
    fn any_member_can_be_removed_and_comments_stay() {
        let document = Document::parse("[1, // one\n [2, 3] , // two\n 4]".into()).unwrap();
        let rests =
            ["[ // one\n [2, 3] , // two\n 4]", "[1 // one\n  , // two\n 4]", "[1, // one\n [2, 3]  // two\n ]"];
        for (member, rest) in document.root.members.iter().zip(rests) {
            assert_eq!(document.without(&document.root, member), rest);
        }
    }
}
