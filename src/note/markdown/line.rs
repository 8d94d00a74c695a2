//! What one line is, taken by itself.

use std::borrow::Cow;

use super::{Kind, MAKESHIFT};
use crate::text::words::note::*;
use crate::text::{is_cjk, is_letter, is_wordy};

const LONGEST_TITLE: usize = 120;
const RULES: &str = "-=*_~─━═—";
const BULLETS: &str = "•・·●○◦▪▸►";
const HAN_NUMERALS: &str = "一二三四五六七八九十";

pub enum Line<'a> {
    Blank,
    /// With its marks and its language.
    Fence(&'a str, &'a str),
    /// With the level of the heading that it may underline.
    Rule(u8),
    Block(Kind, Cow<'a, str>),
}

/// How far `line` is indented, and what follows the indent and the marks of a quote.
pub fn unindent(line: &str) -> (usize, &str) {
    let text = line.trim_start_matches(|c: char| c.is_whitespace() || c == '>');
    let margin = &line[..line.len() - text.len()];
    let margin = margin.rsplit_once('>').map_or(margin, |(_, inner)| inner.strip_prefix(' ').unwrap_or(inner));
    (margin.chars().map(|c| if c == '\t' { 4 } else { 1 }).sum(), text.trim_end())
}

pub fn classify(text: &str) -> Line<'_> {
    if let Some((marks, language)) = fence(text) {
        return Line::Fence(marks, language);
    }
    if text.len() >= 3 && text.chars().all(|c| RULES.contains(c) || "|: ".contains(c)) {
        return Line::Rule(if text.starts_with(['=', '═']) { 1 } else { 2 });
    }
    if let Some((level, title)) = heading(text) {
        return Line::Block(Kind::Heading(level), title.into());
    }
    match (after_marker(text), text.strip_prefix('|')) {
        _ if text.is_empty() => Line::Blank,
        _ if text.starts_with('<') => html(text),
        (Some(item), _) => {
            let is_bullet = text.starts_with(|c| "-*+".contains(c) || BULLETS.contains(c));
            Line::Block(if is_bullet { Kind::Bullet } else { Kind::Numbered }, with_plain_label(item))
        }
        (_, Some(cells)) => Line::Block(Kind::Row, cells.trim_end_matches('|').trim().into()),
        _ => Line::Block(Kind::Paragraph, with_plain_label(text)),
    }
}

/// The marks and the language of a fence.
pub fn fence(text: &str) -> Option<(&str, &str)> {
    let language = text.trim_start_matches(['`', '~']);
    let marks = &text[..text.len() - language.len()];
    (marks.len() >= 3 && !language.contains(['`', '~'])).then_some((marks, language.trim()))
}

/// The state of the checkbox that `text` starts with, and the rest.
pub fn checkbox(text: &str) -> (Option<bool>, &str) {
    match text.as_bytes() {
        [b'[', mark @ (b'x' | b'X' | b' ' | b'~' | b'-' | b'/'), b']', after @ ..] if !after.starts_with(b"(") => {
            (Some(mark.eq_ignore_ascii_case(&b'x')), text[3..].trim_start())
        }
        _ => (None, text),
    }
}

/// Whether `text` announces what follows it.
pub fn is_lead_in(text: &str) -> bool {
    text.trim_end_matches(['*', '_', ' ']).ends_with([':', '：'])
}

/// What follows the bullet, or the `3.`, `七、`, `(2)` or `④`, that `text` starts with.
pub fn after_marker(text: &str) -> Option<&str> {
    let bulleted = text.strip_prefix(['-', '*', '+', '–']).filter(|rest| rest.starts_with(char::is_whitespace));
    let symbol = || text.strip_prefix(|c| BULLETS.contains(c) || ('①'..='⑳').contains(&c));
    let numbered = || {
        let start = text.trim_start_matches(['(', '（']);
        let rest = start.trim_start_matches(|c: char| c.is_ascii_digit() || HAN_NUMERALS.contains(c));
        let digits = start[..start.len() - rest.len()].chars().count();
        let item = rest.strip_prefix(['.', ')', '、', '）', '．']).filter(|_| (1..=3).contains(&digits))?;
        item.starts_with(|c: char| c.is_whitespace() || c.is_uppercase() || is_cjk(c) || !rest.starts_with('.'))
            .then_some(item)
    };
    bulleted.or_else(symbol).or_else(numbered).map(str::trim_start)
}

fn heading(text: &str) -> Option<(u8, &str)> {
    let title = text.trim_start_matches('#');
    let level = text.len() - title.len();
    // `#12` and `#urgent` are an issue and a tag.
    if (2..=6).contains(&level) || level == 1 && title.starts_with(char::is_whitespace) {
        return Some((level as u8, title.trim_end_matches('#').trim()));
    }
    if text.len() > LONGEST_TITLE || is_lead_in(text) || text.ends_with(['.', '。']) || !text.contains(is_wordy) {
        return None;
    }
    let is_ornament = |c| "-=─━═—".contains(c);
    if text.chars().take(2).all(is_ornament) && text.ends_with(is_ornament) {
        return Some((2, text.trim_matches(is_ornament).trim()));
    }
    if text.starts_with(|c| HAN_NUMERALS.contains(c)) || text.starts_with(['■', '◆', '▼', '◎']) && !text.contains('：')
    {
        return Some((MAKESHIFT - 2, after_marker(text).or_else(|| text.strip_prefix(|c| !is_wordy(c)))?.trim()));
    }
    let plain = text
        .trim_start_matches(|c: char| !c.is_ascii() && !is_wordy(c) && c != '【' && !BULLETS.contains(c) || c == ' ');
    let bold = plain.strip_prefix("**").and_then(|rest| rest.split_once("**"));
    let framed = bold
        .or_else(|| bracketed(plain))
        .filter(|(title, after)| !after.contains(is_wordy) && !title.ends_with(['.', '。']));
    let is_shouted = plain.starts_with(char::is_uppercase)
        && plain.chars().all(|c| !is_letter(c) || c.is_uppercase())
        && plain.chars().filter(|&c| is_letter(c)).count() > 3
        && !plain.contains([':', '_', '=', '.']);
    (framed.is_some() || is_shouted || is_known_title(text)).then_some((MAKESHIFT, text))
}

/// Whether a line without any mark is made of nothing but the words of a title: "Next steps".
fn is_known_title(text: &str) -> bool {
    let title = text.split(['(', '（']).next().unwrap_or(text);
    let titles = FIRST | NEXT | REMAINING | FUTURE | DONE | STATUS | BLOCKERS | QUESTIONS;
    title.len() < 40
        && after_marker(text).is_none()
        && !title.starts_with(char::is_lowercase)
        && !text.contains([':', '：', '|', '<'])
        && {
            let tokens = LEXICON.tokens(title);
            tokens.iter().any(|it| it.is(titles))
                && tokens.iter().all(|it| it.is(titles | FILLER) || !it.text.contains(is_wordy))
        }
}

/// Whether a line without any mark starts an entry of a log: "Session 7: the bell".
pub fn opens_an_entry(text: &str) -> bool {
    let Some((length, _)) = LEXICON.start_of(text).filter(|(_, tags)| tags.has(COUNTER)) else { return false };
    let number = text[length..].trim_start();
    let rest = number.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_title = text.len() <= LONGEST_TITLE && !text.ends_with(['.', '。']);
    is_title && rest.len() < number.len() && rest.trim_start().starts_with([':', '-', '–', '—', '('])
}

/// The title in `【title】` or `[title]`, and what follows. Links and checkboxes are none.
fn bracketed(text: &str) -> Option<(&str, &str)> {
    let (title, rest) = text.strip_prefix(['【', '[', '［'])?.split_once(['】', ']', '］'])?;
    ((2..LONGEST_TITLE).contains(&title.len()) && !rest.starts_with(['(', '['])).then_some((title, rest))
}

/// Writes `【分支】main` as `分支: main`, if the label is a known one.
fn with_plain_label(text: &str) -> Cow<'_, str> {
    let is_known = |title: &str| !LEXICON.whole(title).is_empty();
    match bracketed(text).filter(|(title, _)| is_known(title)) {
        Some((title, rest)) => format!("{title}: {}", rest.trim_start_matches([':', '：']).trim()).into(),
        None => text.into(),
    }
}

fn html(text: &str) -> Line<'_> {
    let content =
        || text.split('<').map(|piece| piece.split_once('>').map_or(piece, |(_, after)| after)).collect::<String>();
    let Some((tag, rest)) = text[1..].split_once('>') else { return Line::Block(Kind::Paragraph, text.into()) };
    let name = tag.trim_start_matches('/').split(' ').next().unwrap_or_default();
    let is_name = name.len() > 3 && name.bytes().all(|byte| byte.is_ascii_alphabetic() || b"_-".contains(&byte));
    let (kind, text) = match name.as_bytes() {
        [b'h', level @ b'1'..=b'6'] => (Kind::Heading(level - b'0'), content()),
        b"details" | b"summary" if rest.ends_with("</summary>") => (Kind::Open, content()),
        _ if is_name && tag.starts_with('/') => (Kind::Close, String::new()),
        _ if is_name && rest.is_empty() && tag == name && name != "details" => (Kind::Open, name.to_owned()),
        _ if is_name && rest.ends_with(&format!("</{name}>")) => (Kind::Paragraph, format!("{name}: {}", content())),
        _ if content().trim().is_empty() => return Line::Blank,
        _ => (Kind::Paragraph, text.to_owned()),
    };
    Line::Block(kind, text.trim().to_owned().into())
}
