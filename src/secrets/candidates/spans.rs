//! Finds where values may start and end, in any mix of scripts, Markdown and code.
//!
//! A password may hold any sign, so spans overlap: `user=ops:X` gives itself, `ops:X` and `X`.

use std::ops::Range;

use crate::secrets::bytes::{
    byte, byte_before, contains, has_prefix, is_among, line_after, skip, skip_back, skip_blanks,
};
use crate::secrets::random::word_share;
use crate::secrets::strangeness::{STRANGE, strangeness};

pub(super) const LONGEST_VALUE: usize = 1024;
const SHORTEST_VALUE: usize = 4;
/// The strangeness from which a run is no name.
const ODD_NAME: i32 = 6;

const QUOTES: [(&str, &str); 14] = [
    ("``", "``"),
    ("`", "`"),
    ("\\\"", "\\\""),
    ("\"", "\""),
    ("'", "'"),
    ("“", "”"),
    ("„", "“"),
    ("‘", "’"),
    ("«", "»"),
    ("「", "」"),
    ("『", "』"),
    ("【", "】"),
    ("<code>", "</code>"),
    ("&quot;", "&quot;"),
];

#[derive(Clone)]
pub(super) struct Span {
    pub value: Range<usize>,
    /// With its quotes.
    pub outer: Range<usize>,
}

impl Span {
    pub(super) fn bare(value: Range<usize>) -> Self {
        Self { outer: value.clone(), value }
    }

    pub(super) fn is_quoted(&self) -> bool {
        self.outer != self.value
    }
}

/// Calls `visit` for each span that starts in `within`.
pub(super) fn each(text: &[u8], within: Range<usize>, visit: &mut dyn FnMut(Span)) {
    let mut at = within.start;
    while at < within.end {
        if text[at] == b' ' {
            at = after_prose(text, at) + 1;
        } else if let Some(word) = plain_word(text, at) {
            at = word.end + usize::from(byte(text, word.end) != b' ');
            if word.len() >= SHORTEST_VALUE {
                visit(Span::bare(word));
            }
        } else if let Some(span) = quoted_at(text, at) {
            let inner = &text[span.value.clone()];
            at = span.outer.end;
            if inner.iter().all(|b| b.is_ascii_graphic() && !is_among(*b, b"\"'`\\")) {
                tails(text, span.value.clone(), visit);
            } else {
                each(&text[..span.value.end], span.value.clone(), visit);
            }
            visit(span);
        } else if text[at].is_ascii_graphic() && !divides(text, at) {
            let run = at..run_end(text, at);
            at = run.end;
            if run.len() >= SHORTEST_VALUE {
                let value = trimmed(text, run);
                tails(text, value.clone(), visit);
                visit(Span::bare(value));
            }
        } else if text[at] >= 0xE4 {
            at = skip(text, at, within.end - at, |b| matches!(b, 0x80..0xC0 | 0xE4..));
        } else {
            at += tag_length(text, at).max(1 + usize::from(text[at] == b'\\'));
        }
    }
}

/// Moves from a space over the short words in the middle of a sentence, which are never values, to the last space.
fn after_prose(text: &[u8], mut space: usize) -> usize {
    if !byte_before(text, space).is_ascii_alphanumeric() {
        return space;
    }
    let mut end = skip(text, space + 1, 9, |b| b.is_ascii_lowercase());
    while byte(text, end) == b' ' {
        let next_end = skip(text, end + 1, 9, |b| b.is_ascii_lowercase());
        if next_end == end + 1 {
            break;
        }
        (space, end) = (end, next_end);
    }
    space
}

/// Letters before a space or the end of a clause. Most spans are such, and need no trimming or dividing.
fn plain_word(text: &[u8], start: usize) -> Option<Range<usize>> {
    let end = start + text[start..].iter().position(|b| !b.is_ascii_alphabetic())?;
    let ends = matches!(text[end..], [b' ' | b'\n', ..] | [b'.' | b',' | b';' | b':', b' ' | b'\n', ..]);
    (ends && end > start && end - start < LONGEST_VALUE).then_some(start..end)
}

/// The argument of a command that starts at `at`, or after blanks.
pub(super) fn argument_at(text: &[u8], at: usize) -> Option<Span> {
    let at = skip_blanks(text, at);
    let bare = || byte(text, at).is_ascii_graphic().then(|| Span::bare(trimmed(text, at..run_end(text, at))));
    quoted_at(text, at).or_else(bare)
}

/// A quote inside a word is part of it, unless a sign that introduces values comes first.
fn quoted_at(text: &[u8], at: usize) -> Option<Span> {
    if !matches!(byte(text, at), b'`' | b'"' | b'\'' | b'\\' | b'<' | b'&' | 0xC2 | 0xE2 | 0xE3) {
        return None;
    }
    let (open, close) = QUOTES.iter().find(|(open, _)| has_prefix(&text[at..], open.as_bytes()))?;
    let (before, start) = (byte_before(text, at), at + open.len());
    let introduces =
        !before.is_ascii_graphic() || is_among(before, b"=:([{,>*_|/`\"") || byte_before(text, at - 1) == b'-';
    if !introduces && open.is_ascii() {
        return None;
    }
    let line = line_after(text, start, LONGEST_VALUE);
    let closes = |&at: &usize| {
        has_prefix(&line[at..], close.as_bytes()) && {
            !close.is_ascii() || *close == "`" || !byte(line, at + close.len()).is_ascii_alphanumeric()
        }
    };
    let length = memchr::memchr_iter(close.as_bytes()[0], line).find(closes)?;
    let is_nested = length > 2 && matches!(line[0], b'"' | b'\'') && line[0] == line[length - 1];
    let value = start + usize::from(is_nested)..start + length - usize::from(is_nested);
    (length == 0 || !matches!(line[0], b',' | b':' | b')') || !line[..length].contains(&b' '))
        .then_some(Span { value, outer: at..start + length + close.len() })
}

/// The length of the HTML or XML tag at `at` that closes, or that only marks up text; else zero.
fn tag_length(text: &[u8], at: usize) -> usize {
    if text[at] != b'<' {
        return 0;
    }
    let closes = byte(text, at + 1) == b'/';
    let name =
        at + 1 + usize::from(closes)..skip(text, at + 2, 40, |b| b.is_ascii_alphanumeric() || is_among(b, b"._-"));
    let marks_up = matches!(text.get(name.clone()), Some(b"b" | b"i" | b"em" | b"strong" | b"kbd" | b"td" | b"br"));
    if byte(text, name.end) == b'>' && (closes && name.len() > 1 || marks_up) { name.end + 1 - at } else { 0 }
}

/// Whether the sign at `at` is never inside a value: a tag, an escaped line break, or the bar of a table.
fn divides(text: &[u8], at: usize) -> bool {
    match text[at] {
        b'<' => tag_length(text, at) > 0,
        b'\\' => matches!(byte(text, at + 1), b'n' | b'r' | b'\n' | b'\r' | b'"'),
        b'|' => {
            let is_spaced = byte_before(text, at) <= b' ' || byte(text, at + 1) <= b' ';
            is_spaced || byte(text, skip_back(text, at, 200, |b| b != b'\n')) == b'|'
        }
        _ => false,
    }
}

fn run_end(text: &[u8], start: usize) -> usize {
    let mut end = start + 1;
    loop {
        end = skip(text, end, LONGEST_VALUE.saturating_sub(end - start), |b| b.is_ascii_alphanumeric());
        let sign = byte(text, end);
        let ends_quote =
            || is_among(sign, b"\"'`") && !byte(text, end + 1).is_ascii_alphanumeric() && !is_wild(&text[start..end]);
        if end - start >= LONGEST_VALUE || !sign.is_ascii_graphic() || divides(text, end) || ends_quote() {
            return end;
        }
        if quoted_at(text, end).is_some() && !is_wild(&text[start..end]) {
            return end;
        }
        end += 1;
    }
}

/// Whether a run is generated from all of punctuation, so that its signs mean nothing.
fn is_wild(run: &[u8]) -> bool {
    let odd = || run[1..run.len() - 2].iter().filter(|&&b| is_among(b, b"!#$%&;<>?@[\\]^{}~()")).count();
    let signs = || run[..run.len() - 1].iter().filter(|b| b.is_ascii_punctuation()).count();
    (8..=64).contains(&run.len()) && odd() >= 1 && signs() >= 2 && word_share(run) < 50 && strangeness(run) >= STRANGE
}

/// The run without the brackets, emphasis and punctuation of its sentence.
fn trimmed(text: &[u8], run: Range<usize>) -> Range<usize> {
    let Range { mut start, mut end } = run;
    if text[start].is_ascii_alphanumeric() && text[end - 1].is_ascii_alphanumeric() {
        return run;
    }
    let keeps_signs = is_wild(&text[run.clone()]);
    // A bracket closes only what the line or the one above has opened.
    let is_open = |sign: u8| text[run.start.saturating_sub(200)..run.start].contains(&sign);
    loop {
        let word = &text[start..end];
        let lacks = |sign: u8| !word.contains(&sign);
        let (front, back) = match word {
            [b'*', b'*', b'*', ..] | [.., b'*', b'*', b'*'] | [.., b'.', b'.'] | [_] => break,
            [b'*', b'*', ..] => (2, 0),
            [.., b'*', b'*'] => (0, 2),
            [.., b'*', b'*', b'.' | b','] => (0, 1),
            _ if keeps_signs => break,
            [b'(', .., b')'] | [b'*', .., b'*'] | [b'_', b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z', .., b'_'] => (1, 1),
            [b'(', ..] if lacks(b')') => (1, 0),
            [b'"' | b'\'' | b'`' | b':' | b'=' | b',', ..] => (1, 0),
            [.., b'.' | b',' | b';' | b':' | b'"' | b'\'' | b'`'] => (0, 1),
            [.., b')'] if lacks(b'(') && is_open(b'(') => (0, 1),
            [.., b']'] if lacks(b'[') && is_open(b'[') => (0, 1),
            [.., b'}'] if lacks(b'{') && is_open(b'{') => (0, 1),
            [letters @ .., b'?' | b'!'] if letters.iter().all(u8::is_ascii_lowercase) => (0, 1),
            _ => break,
        };
        (start, end) = (start + front, end - back);
    }
    start..end
}

/// Whether `name` could be a setting's, or a user's.
pub(super) fn is_name(name: &[u8]) -> bool {
    let plain = |b: &u8| b.is_ascii_alphanumeric() || is_among(*b, b"_-.@\\*");
    let is_short_word = name.len() <= 4 && name.iter().skip(1).all(u8::is_ascii_lowercase);
    let is_variable = name.iter().all(|&b| b.is_ascii_uppercase() || b == b'_');
    name.len() >= 2
        && name.iter().all(plain)
        && (is_short_word || is_variable || word_share(name) >= 35 || strangeness(name) < ODD_NAME)
}

/// Visits what follows each name and its sign in `whole`, up to the next setting.
fn tails(text: &[u8], whole: Range<usize>, visit: &mut dyn FnMut(Span)) {
    let in_name = |b: u8| b.is_ascii_alphanumeric() || is_among(b, b"_-.@*");
    let sets = |at: usize| {
        let name = at + 1..skip(text, at + 1, 40, |b| b.is_ascii_alphanumeric() || b == b'_' || b == b' ');
        b";&,".contains(&text[at])
            && byte(text, name.end) == b'='
            && is_name(text[name].trim_ascii().split(|&b| b == b' ').next().unwrap_or_default())
    };
    // What sops encrypts has fields of its own.
    if has_prefix(&text[whole.clone()], b"ENC[") || !text[whole.clone()].iter().any(|&b| is_among(b, b"=:>/")) {
        return;
    }
    let is_address = contains(&text[whole.clone()], b"://");
    let slashes = text[whole.clone()].iter().filter(|&&b| b == b'/').count();
    let divides = |&at: &usize| match text[at] {
        b'=' => true,
        b':' | b'>' => !is_address && byte(text, at + 1) != b':',
        b'/' => slashes == 1,
        _ => false,
    };
    let is_numbered =
        |name: &[u8]| slashes == 1 && !is_address && name.len() >= 4 && name.iter().all(u8::is_ascii_digit);
    for sign in whole.clone().filter(divides).take(12) {
        let start = sign + 1 + usize::from(text[sign..].starts_with(b":-") && text[whole.clone()].contains(&b'{'));
        let name = &text[skip_back(text, sign, 64.min(sign - whole.start), in_name)..sign];
        if start + SHORTEST_VALUE <= whole.end && (is_name(name) || is_numbered(name)) {
            let end = (start..whole.end).find(|&at| sets(at)).unwrap_or(whole.end);
            if start < end {
                visit(Span::bare(trimmed(text, start..end)));
            }
        }
    }
}
