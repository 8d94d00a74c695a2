//! Matches the notation for token formats that `data/secrets/providers.txt` describes. It needs no compiling.

use std::ops::{Range, RangeInclusive};

/// What `+` allows. It bounds the work done at any one offset.
const LONGEST_RUN: usize = 2048;

pub(in crate::secrets) enum Piece<'a> {
    Literal(u8),
    Run(fn(&u8) -> bool, RangeInclusive<usize>),
    Choice(&'a str),
    SecretStart,
}

/// The first piece of a shape and the rest of it. `None` at the end, or if the shape is malformed.
pub(in crate::secrets) fn split(shape: &str) -> Option<(Piece<'_>, &str)> {
    let rest = shape.get(1..)?;
    match *shape.as_bytes().first()? {
        b'<' => Some((Piece::SecretStart, rest)),
        b'(' => rest.split_once(')').map(|(options, rest)| (Piece::Choice(options), rest)),
        b'{' => {
            let (run, rest) = rest.split_once('}')?;
            let (name, count) = run.split_once(':')?;
            let (least, most) = match (count.strip_suffix('+'), count.split_once('-')) {
                (Some(least), _) => (least.parse().ok()?, LONGEST_RUN),
                (_, Some((least, most))) => (least.parse().ok()?, most.parse().ok()?),
                _ => count.parse().ok().map(|exact| (exact, exact))?,
            };
            Some((Piece::Run(alphabet(name)?, least..=most), rest))
        }
        literal => Some((Piece::Literal(literal), rest)),
    }
}

fn alphabet(name: &str) -> Option<fn(&u8) -> bool> {
    Some(match name {
        "digit" => u8::is_ascii_digit,
        "hex" => u8::is_ascii_hexdigit,
        "uuid" => |b| b.is_ascii_hexdigit() || *b == b'-',
        "alpha" => u8::is_ascii_alphabetic,
        "lower" => |b| b.is_ascii_lowercase() || b.is_ascii_digit(),
        "upper" => |b| b.is_ascii_uppercase() || b.is_ascii_digit(),
        "alnum" => u8::is_ascii_alphanumeric,
        "url" => |b| b.is_ascii_alphanumeric() || matches!(b, b'_' | b'-'),
        "dotted" => |b| b.is_ascii_alphanumeric() || matches!(b, b'_' | b'-' | b'.' | b'~'),
        "base64" => |b| b.is_ascii_alphanumeric() || matches!(b, b'+' | b'/' | b'='),
        "escaped" => |b| b.is_ascii_alphanumeric() || matches!(b, b'+' | b'/' | b'=' | b'%' | b'_' | b'-'),
        _ => return None,
    })
}

pub(in crate::secrets) struct Match {
    pub secret: Range<usize>,
    /// Where the secret's generated part starts, after its fixed prefix.
    pub body: usize,
}

/// Matches a shape at `start`, up to the end of a word.
pub(in crate::secrets) fn match_at(shape: &str, text: &[u8], start: usize) -> Option<Match> {
    match_rest(shape, text, start, start, None)
}

fn match_rest(mut shape: &str, text: &[u8], mut at: usize, mut start: usize, mut body: Option<usize>) -> Option<Match> {
    while !shape.is_empty() {
        let (piece, rest) = split(shape)?;
        let ahead = text.get(at..)?;
        match piece {
            Piece::Literal(byte) if ahead.first() == Some(&byte) => at += 1,
            Piece::Literal(_) => return None,
            Piece::SecretStart => (start, body) = (at, None),
            Piece::Choice(options) => {
                let mut present = options.split('|').filter(|option| ahead.starts_with(option.as_bytes()));
                return present.find_map(|option| match_rest(rest, text, at + option.len(), start, body));
            }
            Piece::Run(accepts, lengths) => {
                // Runs never give bytes back, so a shape must not follow an open run with a byte of its alphabet.
                let length = ahead.iter().take(*lengths.end()).take_while(|byte| accepts(byte)).count();
                if length < *lengths.start() {
                    return None;
                }
                body.get_or_insert(at);
                at += length;
            }
        }
        shape = rest;
    }
    let goes_on = text.get(at).is_some_and(u8::is_ascii_alphanumeric) && at - start < LONGEST_RUN;
    (!goes_on).then(|| Match { secret: start..at, body: body.unwrap_or(start) })
}
