//! Finds the places in URLs and headers that hold a credential, whatever it looks like.

use std::ops::Range;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use percent_encoding::percent_decode;

use super::reading::Reading;
use super::value;
use crate::secrets::bytes::{
    byte, contains, is_listed, line_after, segments, skip, skip_back, skip_blanks, starts_with,
};
use crate::secrets::random::{is_base64, is_cut_short};
use crate::secrets::rule::General;
use crate::secrets::score::Feature::{self, *};
use crate::secrets::score::{Column, Features};
use crate::text::words::secret_value::{COOKIE, HOST_MADE_UP, LEXICON, SCHEME_PASSWORD};

const LONGEST_USER_INFO: usize = 512;
const LONGEST_COOKIE: usize = 2048;

/// What stands before the host. `start` is just after `://`.
pub(super) fn user_info(text: &[u8], start: usize) -> Option<Reading> {
    memchr::memchr(b'@', line_after(text, start, LONGEST_USER_INFO))?;
    let address =
        &text[start..skip(text, start, LONGEST_USER_INFO, |b| b.is_ascii_graphic() && !b"\"'`|\\".contains(&b))];
    let first_at = memchr::memchr(b'@', address)?;
    let colon = memchr::memchr(b':', &address[..first_at]);
    // People forget to escape a slash in a password. It starts the path if it comes before the colon, or after a port.
    let port_end = colon.map(|colon| skip(address, colon + 1, 5, |b| b.is_ascii_digit()));
    if address[..colon.unwrap_or(first_at)].contains(&b'/') || port_end.is_some_and(|end| address[end] == b'/') {
        return None;
    }
    let authority = &address[..skip(address, first_at, usize::MAX, |b| b != b'/')];
    let at_sign = memchr::memrchr(b'@', authority)?;
    let (user, host) = (&authority[..colon.unwrap_or(at_sign)], &authority[at_sign + 1..]);
    let scheme = &text[skip_back(text, start - 3, 16, |b| b.is_ascii_alphanumeric())..start - 3];
    let password = match colon {
        Some(colon) => login(text, user, start + colon + 1..start + at_sign, host),
        None if is_listed(&LEXICON, SCHEME_PASSWORD, scheme) => login(text, b"", start..start + at_sign, host),
        None => None,
    };
    // A token may stand in for the user. An error tracker's key there is public, and a project's number follows it.
    let is_tracker = contains(host, b"sentry") || byte(address, authority.len() + 1).is_ascii_digit();
    let token = (user.len() >= 24 && !user.contains(&b'.') && !is_tracker)
        .then(|| slot(text, start..start + user.len(), General::UrlPassword, UrlSlot));
    token
        .flatten()
        .filter(|token| {
            token.features.has_any(&[Hex, Generated])
                && password.as_ref().is_none_or(|it| !it.features.has_any(&value::SCRAMBLED))
        })
        .or(password)
}

/// `user:password@tcp(host)`, where `at_sign` is the `@`.
pub(super) fn data_source(text: &[u8], at_sign: usize) -> Option<Reading> {
    let start = skip_back(text, at_sign, 128, |b| b.is_ascii_graphic() && !b"\"'`/=".contains(&b));
    let colon = start + memchr::memchr(b':', &text[start..at_sign])?;
    let host = &text[at_sign + 5..skip(text, at_sign + 5, 64, |b| b != b')')];
    login(text, &text[start..colon], colon + 1..at_sign, host)
}

fn login(text: &[u8], user: &[u8], password: Range<usize>, host: &[u8]) -> Option<Reading> {
    let plain: Vec<u8> = percent_decode(&text[password.clone()]).collect();
    let mut features = value::describe(&plain).or_else(|| value::describe(&text[password.clone()]))? | UrlSlot;
    let name = &host[..skip(host, 0, usize::MAX, |b| b.is_ascii_alphanumeric() || b"._-".contains(&b))];
    let is_made_up = name.is_empty() || segments(name).any(|word| is_listed(&LEXICON, HOST_MADE_UP, word));
    let is_local = !name.contains(&b'.') || name.starts_with(b"127.") || name.ends_with(b"docker.internal");
    features.note(SameAsUser, user == plain);
    features.note(LocalHost, is_local || is_made_up);
    features.note(RealHost, !is_local && !is_made_up);
    Some(Reading { value: password, rule: General::UrlPassword, column: Column::Password, features })
}

/// The login that basic authentication encodes. `at` is after the word `Basic`.
pub(super) fn basic(text: &[u8], at: usize) -> Option<Reading> {
    let start = skip_blanks(text, at);
    let end = skip(text, start, 1024, |b| is_base64(b) && b != b'=');
    let plain =
        STANDARD_NO_PAD.decode(&text[start..end]).ok().filter(|plain| plain.iter().all(u8::is_ascii_graphic))?;
    let (user, password) = plain.split_at(memchr::memchr(b':', &plain)?);
    let features =
        value::describe(user).filter(|user| user.has_any(&[Hex, Generated])).or(value::describe(&password[1..]))?;
    let value = start..skip(text, end, 2, |b| b == b'=');
    Some(Reading { value, rule: General::AuthHeader, column: Column::Password, features: features | CommandSlot })
}

/// The sessions among some cookies. `at` is the word `Cookie`, or the name of a well-known one.
pub(super) fn cookies(text: &[u8], at: usize) -> impl Iterator<Item = Reading> {
    let line = line_after(text, at, LONGEST_COOKIE);
    // A later mention takes over, which keeps a line of nothing but cookies linear.
    let word = &line[..line.len().min(6)];
    let line = &line[..memchr::memmem::find_iter(line, word).nth(1).unwrap_or(line.len())];
    let kind = if starts_with(word, b"cookie") { CookieSlot } else { BareCookieSlot };
    memchr::memchr_iter(b'=', line).take(32).filter_map(move |offset| {
        let name =
            &text[skip_back(text, at + offset, 48, |b| b.is_ascii_alphanumeric() || b"_-.".contains(&b))..at + offset];
        let is_session = (segments(name).any(|word| is_listed(&LEXICON, COOKIE, word)) || contains(name, b"ses"))
            && !contains(name, b"srf");
        let start = skip(text, at + offset + 1, 1, |b| b == b'"');
        let end = skip(text, start, LONGEST_COOKIE, |b| is_base64(b) || b".%:~|".contains(&b));
        let value = start..skip_back(text, end, end - start, |b| b == b'.');
        let reading = is_session.then(|| slot(text, value, General::AuthHeader, kind))??;
        Some(Reading { column: Column::Key, ..reading })
    })
}

/// A value in a place that takes a password.
pub(super) fn slot(text: &[u8], value: Range<usize>, rule: General, place: Feature) -> Option<Reading> {
    let features: Features =
        value::describe(&text[value.clone()]).filter(|_| !is_cut_short(text, value.start, value.end))?;
    Some(Reading { value, rule, column: Column::Password, features: features | place })
}
