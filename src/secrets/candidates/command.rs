//! Finds passwords that a program takes through a short flag or by position. Long flags are labels like any other.

use std::ops::Range;

use super::reading::Reading;
use super::slots::slot;
use super::spans::argument_at;
use crate::secrets::bytes::{byte, line_after, skip, skip_back, skip_blanks};
use crate::secrets::random::{is_base64url, is_random};
use crate::secrets::rule::General;
use crate::secrets::score::Feature::{ArgumentSlot, CommandSlot};

const REACH: usize = 400;

/// How a program takes a password. `data/secrets/anchors.txt` describes each, and lists the programs.
#[derive(Clone, Copy)]
pub(in crate::secrets) enum Syntax {
    Flag(&'static str),
    Attached(&'static str),
    UserFlag(&'static str, u8),
    Pair(u8),
    Last,
    Next,
    Sql,
    LastField,
    Piped,
}

impl Syntax {
    pub(in crate::secrets) fn named(kind: &'static str) -> Option<Self> {
        let (kind, flag) = kind.split_once(' ').unwrap_or((kind, ""));
        Some(match kind {
            "flag" => Self::Flag(flag),
            "attached" => Self::Attached(flag),
            "user-flag" => Self::UserFlag(flag.get(..flag.len().checked_sub(1)?)?, flag.bytes().last()?),
            "pair" => Self::Pair(flag.bytes().last()?),
            "last" => Self::Last,
            "next" => Self::Next,
            "sql" => Self::Sql,
            "last-field" => Self::LastField,
            "piped" => Self::Piped,
            _ => return None,
        })
    }
}

/// `name` is the program's name.
pub(super) fn find(text: &[u8], name: Range<usize>, syntax: Syntax) -> Option<Reading> {
    let value = match syntax {
        Syntax::Flag(flag) => argument_at(text, after_flag(text, name.start, flag)?)?.value,
        Syntax::Attached(flag) => {
            let at = after_flag(text, name.start, flag).filter(|&at| byte(text, at).is_ascii_graphic())?;
            argument_at(text, at)?.value
        }
        Syntax::UserFlag(flag, separator) => {
            let at = after_flag(text, name.start, flag)?;
            let at = skip(text, at, 1, |b| b == b'=');
            after_separator(text, at, separator).or_else(|| key_as_user(text, at, separator))?
        }
        Syntax::Pair(separator) => {
            let attached = (text[name.end - 1] == b':').then_some(name.end);
            let value = attached
                .into_iter()
                .chain(arguments(text, name.end - 1))
                .find_map(|at| after_separator(text, at, separator))?;
            value.start..text[value.clone()].iter().rposition(|&b| b == b'@').map_or(value.end, |at| value.start + at)
        }
        Syntax::Last => {
            argument_at(text, arguments(text, name.end).filter(|&at| !b"-/&".contains(&text[at])).last()?)?.value
        }
        Syntax::Sql
            if !text[name.start].is_ascii_uppercase() && !matches!(text[name.end..], [b' ', b'\'' | b'"', ..]) =>
        {
            return None;
        }
        Syntax::Next | Syntax::Sql => argument_at(text, name.end)?.value,
        Syntax::LastField => {
            let rest = argument_at(text, name.end)?.value;
            rest.end - text[rest.clone()].splitn(3, |&b| b == b':').nth(2)?.len()..rest.end
        }
        Syntax::Piped => piped(text, name.start)?,
    };
    let is_positional = matches!(syntax, Syntax::Last | Syntax::Pair(_));
    slot(text, value, General::CommandPassword, if is_positional { ArgumentSlot } else { CommandSlot })
}

/// Where each later word of the command starts. A backslash continues it on the next line.
fn arguments(text: &[u8], from: usize) -> impl Iterator<Item = usize> {
    let goes_on = move |&at: &usize| match text[at] {
        b'\n' => text[..at].trim_ascii_end().ends_with(b"\\"),
        b'`' => false,
        b'|' | b';' | b'&' | b'#' => {
            byte(text, at + 1) != b' ' || text[at].is_ascii_graphic() && at > from && !b" &".contains(&text[at - 1])
        }
        _ => true,
    };
    (from..text.len().min(from + REACH))
        .take_while(goes_on)
        .filter(|&at| text[at] == b' ' && byte(text, at + 1).is_ascii_graphic())
        .map(|at| at + 1)
}

fn after_flag(text: &[u8], from: usize, flag: &str) -> Option<usize> {
    let is_flag = |&at: &usize| {
        text[at..].starts_with(flag.as_bytes()) && !(flag.len() > 3 && byte(text, at + flag.len()) == b'-')
    };
    arguments(text, from).find(is_flag).map(|at| at + flag.len())
}

fn after_separator(text: &[u8], at: usize, separator: u8) -> Option<Range<usize>> {
    let pair = argument_at(text, at)?.value;
    let user = text.get(pair.start..=pair.end).unwrap_or(&text[pair.clone()]);
    let start = pair.start + user.iter().position(|&b| b == separator)? + 1;
    // Only the password may be quoted.
    if start < pair.end {
        Some(start..pair.end)
    } else {
        argument_at(text, start).filter(|_| byte(text, start) != b' ').map(|span| span.value)
    }
}

/// Many services take their key as the user, with no password.
fn key_as_user(text: &[u8], at: usize, separator: u8) -> Option<Range<usize>> {
    let start = skip(text, skip_blanks(text, at), 1, |b| b == b'"' || b == b'\'');
    let user = start..skip(text, start, REACH, is_base64url);
    (byte(text, user.end) == separator && is_random(&text[user.clone()])).then_some(user)
}

fn piped(text: &[u8], program: usize) -> Option<Range<usize>> {
    let start = skip_back(text, program, 160, |b| b != b'\n');
    let echo = start + memchr::memmem::rfind(&text[start..program], b"echo ")? + "echo ".len();
    let at = skip_blanks(text, echo + if text[echo..].starts_with(b"-n ") { 3 } else { 0 });
    let value = argument_at(text, at)?.value;
    let is_piped = line_after(text, value.end, 4).contains(&b'|');
    let takes_pair = text[program..].starts_with(b"chpasswd");
    if takes_pair { after_separator(text, at, b':') } else { Some(value) }.filter(|_| is_piped)
}
