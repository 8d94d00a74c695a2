//! The tokeniser. It judges by shape alone: whether a path exists, or hex is a commit, is for the caller to find out.

use std::ops::Range;

use super::chars::{is_cjk, is_letter, is_wordy};
use super::lexicon::{Lexicon, Tags};
use super::names::{is_commit_id, is_extension};
use super::strings::start_of;

/// A longer run without a space is cut into several tokens, which keeps the work linear.
const LONGEST: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// A word, or a whole phrase of the lexicon. Unknown CJK text gives one for every two characters.
    Word,
    /// Digits and what joins them: `12`, `1.2.0`, `2031-02-03`, `10:30`.
    Number,
    /// 7 to 64 hex digits.
    Hex,
    /// Has a slash or a known extension: `src/cart.py:21`, `cart.py`, but also `fix/login` and `and/or`.
    Path,
    /// Written like an identifier: `MAX_RETRIES`, `Cart.sync()`, `camelCase`, `v1.2`, `T-12`.
    Name,
    /// What stands between backticks. Tokenise its text to look inside.
    Code,
    /// A URL, or the target of a Markdown link.
    Link,
    /// Any other single character but white space.
    Punct,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token<'a> {
    pub text: &'a str,
    /// Where `text` lies, in bytes.
    pub span: Range<usize>,
    pub kind: Kind,
    /// The lists of the lexicon that have this word or phrase.
    pub tags: Tags,
}

impl Token<'_> {
    /// Whether it is in any of `lists`.
    pub fn is(&self, lists: Tags) -> bool {
        self.tags.has(lists)
    }

    /// Whether it is one of the punctuation characters in `marks`.
    pub fn is_mark(&self, marks: &str) -> bool {
        self.kind == Kind::Punct && marks.contains(self.text)
    }
}

/// The tokens of `text`, without tags.
pub fn tokens(text: &str) -> Vec<Token<'_>> {
    Lexicon::new(&[], &[]).tokens(text)
}

impl Lexicon {
    /// The tokens of `text`, in which each phrase of this lexicon is one tagged word.
    pub fn tokens<'a>(&self, text: &'a str) -> Vec<Token<'a>> {
        let mut tokens = Vec::with_capacity(text.len().min(LONGEST) / 4);
        let mut at = 0;
        while let Some(first) = text[at..].chars().next() {
            if first.is_whitespace() || matches!(first, '\u{fe0f}' | '\u{200b}'..='\u{200f}' | '\u{feff}') {
                at += first.len_utf8();
                continue;
            }
            let rest = start_of(&text[at..], LONGEST);
            let (inner, length, kind, tags) = match enclosed(&text[..at], rest) {
                Some((inner, length, kind)) => (inner, length, kind, Tags::NONE),
                None if first == '.' && text[..at].ends_with('.') => (0..1, 1, Kind::Punct, Tags::NONE),
                None => {
                    let (length, kind, tags) = self.bare(rest, first);
                    (0..length, length, kind, tags)
                }
            };
            tokens.push(Token { span: at + inner.start..at + inner.end, text: &rest[inner], kind, tags });
            at += length;
        }
        tokens
    }

    fn bare(&self, text: &str, first: char) -> (usize, Kind, Tags) {
        let shaped = compound(text);
        // `next_step.py` does not start with a phrase, and neither does "the next_step.py".
        let may_end = |end: usize| {
            let word = text[..end].trim_end_matches(|c: char| is_wordy(c) && !is_cjk(c)).len();
            let is_whole = word == end || compound(&text[word..]).is_none_or(|(length, _)| word + length <= end);
            is_whole && shaped.is_none_or(|(length, _)| length <= end)
        };
        if let Some((length, tags)) = self.longest(text.as_bytes(), may_end) {
            return (length, Kind::Word, tags);
        }
        let (length, kind) = shaped.unwrap_or_else(|| match first {
            _ if is_cjk(first) => {
                let rest = &text[first.len_utf8()..];
                let second = rest.chars().next().filter(|&c| is_cjk(c) && self.start_of(rest).is_none());
                (first.len_utf8() + second.map_or(0, char::len_utf8), Kind::Word)
            }
            _ if is_letter(first) => (word_length(text), Kind::Word),
            _ => (first.len_utf8(), Kind::Punct),
        });
        (length, kind, Tags::NONE)
    }
}

/// A code span or link at the start of `text`: where its content lies, and its whole length.
fn enclosed(before: &str, text: &str) -> Option<(Range<usize>, usize, Kind)> {
    if text.starts_with('`') && !before.ends_with(['`', '\\']) {
        let (fence, rest) = text.split_at(text.len() - text.trim_start_matches('`').len());
        let is_closing = |&at: &usize| !rest[..at].ends_with('`') && !rest[at + fence.len()..].starts_with('`');
        let code = &rest[..rest.match_indices(fence).map(|(at, _)| at).find(is_closing)?];
        let start = fence.len() + code.len() - code.trim_start().len();
        return Some((start..start + code.trim().len(), code.len() + 2 * fence.len(), Kind::Code));
    }
    if text.starts_with('(') && before.ends_with(']') {
        let length = balanced_length(&text[1..], |c| c == '\n');
        return text[1 + length..].starts_with(')').then_some((1..1 + length, length + 2, Kind::Link));
    }
    let scheme = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    (scheme > 1 && text[scheme..].starts_with("://")).then(|| {
        let url = &text[..balanced_length(text, |c| !c.is_ascii_graphic() || "<>\"`|".contains(c))];
        let length = url.trim_end_matches(['.', ',', ';', ':', '!', '?', '*', '\'']).len();
        (0..length, length, Kind::Link)
    })
}

/// How far `text` goes before a character that `stops` it, or a bracket that it did not open.
fn balanced_length(text: &str, stops: impl Fn(char) -> bool) -> usize {
    let mut depth = 0;
    let ends = |c| {
        depth += i32::from(matches!(c, '(' | '[')) - i32::from(matches!(c, ')' | ']'));
        depth < 0 || stops(c)
    };
    text.find(ends).unwrap_or(text.len())
}

/// Letters, and the apostrophes between them.
fn word_length(text: &str) -> usize {
    let is_part = |c: char| is_letter(c) && !is_cjk(c);
    let ends = |&(at, c): &(usize, char)| {
        !(is_part(c) || matches!(c, '\'' | '’') && text[at + c.len_utf8()..].starts_with(is_part))
    };
    text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)
}

/// The number, hex, path or name at the start of `text`. Plain words, even with hyphens, are none.
fn compound(text: &str) -> Option<(usize, Kind)> {
    // Most of prose ends here.
    if let [first, rest @ ..] = text.as_bytes()
        && first.is_ascii_alphabetic()
        && matches!(rest.iter().find(|byte| !byte.is_ascii_lowercase()), None | Some(b' ' | b',' | b'\n'))
        && !text.get(..7).is_some_and(is_commit_id)
    {
        return None;
    }
    let run = &text[..run_length(text, false)];
    // Chinese and Japanese put no space around a path, yet a file's name may be in their script.
    if run.contains('/') && text[run.len()..].starts_with(is_cjk) && !has_extension(run) {
        let wide = text[..run_length(text, true)].trim_end_matches(|c: char| !c.is_ascii_alphanumeric());
        if has_extension(wide) {
            return Some((wide.len(), Kind::Path));
        }
    }
    let run = run.trim_end_matches(['.', ':', '-', '@', '+', '~', '\\']);
    let run = if run.starts_with('_') { run } else { run.trim_end_matches('_') };
    let is_emphasis = run.starts_with('_') && !run.trim_matches('_').contains('_') && !has_extension(run);
    if !run.contains(is_wordy) || run.starts_with(['-', ':', '+']) || is_emphasis {
        return None;
    }
    let has_digit = run.contains(|c: char| c.is_ascii_digit());
    let is_camel_case =
        run.as_bytes().windows(2).any(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase());
    let is_call = text[run.len()..].starts_with("()");
    let kind = match () {
        // One short id in a thousand has no digit. The words that look like one end as "defaced" does.
        () if is_commit_id(run) && (has_digit || !run.ends_with("ed") && !run.contains(char::is_uppercase)) => {
            Kind::Hex
        }
        () if !run.contains(is_letter) => Kind::Number,
        () if run.contains(['/', '\\']) || !is_call && has_extension(run) => Kind::Path,
        () if is_call => return Some((run.len() + 2, Kind::Name)),
        () if has_digit || is_camel_case || run.contains(['_', '.', ':', '@']) => Kind::Name,
        () => return None,
    };
    Some((run.len(), kind))
}

/// How far the characters of a path or name go.
fn run_length(text: &str, with_cjk: bool) -> usize {
    let (mut depth, mut last) = (0, ' ');
    for (at, c) in text.char_indices() {
        let after = &text[at + c.len_utf8()..];
        let goes_on = match c {
            '/' | '\\' | '_' | '-' | '+' | '~' => true,
            '@' => at == 0 || is_wordy(last) || last == '/',
            // Two dots part the ends of a range, unless they are a folder.
            '.' => !after.starts_with('.') || depth > 0 || after.starts_with("./") && !is_wordy(last),
            // `Cart::sync`, `cart.py:21`, `10:30` and `C:\`, but not `Branch:main`.
            ':' => {
                let is_position = after.starts_with(|c: char| c.is_ascii_digit())
                    && (last.is_ascii_digit() || has_extension(&text[..at]));
                last == ':' || after.starts_with([':', '\\']) || is_position
            }
            '(' | '[' => last == '/' && after.contains([')', ']']),
            ')' | ']' => depth > 0,
            _ => is_wordy(c) && (with_cjk || !is_cjk(c)),
        };
        if !goes_on || at == 0 && c == '-' {
            return at;
        }
        depth += i32::from(matches!(c, '(' | '[')) - i32::from(matches!(c, ')' | ']'));
        last = c;
    }
    text.len()
}

fn has_extension(path: &str) -> bool {
    let file = path.split(':').next().unwrap_or(path);
    file.rsplit_once('.').is_some_and(|(_, extension)| is_extension(extension))
}
