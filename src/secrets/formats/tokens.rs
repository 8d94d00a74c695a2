//! Finds tokens by their shape alone: providers' formats and JSON Web Tokens.

use std::ops::Range;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use super::{private_key, providers, shape};
use crate::secrets::bytes::{byte, byte_before, contains, skip, skip_back, starts_word};
use crate::secrets::candidates::ends_branch_name;
use crate::secrets::lanes::long_runs;
use crate::secrets::matched::Secret;
use crate::secrets::random::{
    is_base64, is_base64url, is_cut_short, is_filler, is_mixed_case, is_random, is_sample_token, word_share,
};
use crate::secrets::rule::{General, Rule};
use crate::secrets::strangeness::{READABLE, strangeness};

/// Every shape starts with at least this many bytes of [`in_token`].
const SHORTEST: usize = 16;
/// How far from a key id its secret is looked for.
const PARTNER_REACH: usize = 240;
const LONGEST_ESCAPED: usize = 400;
const LONGEST_JWT_PART: usize = 5000;

fn in_token(byte: u8) -> bool {
    const TABLE: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0_u8);
        while byte < 0x80 {
            table[byte as usize] =
                byte.is_ascii_alphanumeric() || matches!(byte, b'-'..=b':' | b'_' | b'+' | b'~' | b'=' | b'$' | b'!');
            byte += 1;
        }
        table
    };
    TABLE[usize::from(byte)]
}

/// `unknown` is told of each word in a long run that starts no known token.
pub(in crate::secrets) fn find(text: &[u8], secrets: &mut Vec<Secret>, mut unknown: impl FnMut(usize)) {
    let mut at = 0;
    long_runs(text, in_token, |run| {
        // A run may start with the end of an escape such as `\n` or `%20`.
        let escaped =
            (run.start + 1..run.start + 4).find(|&at| starts_word(text, at) && text[at - 1].is_ascii_alphanumeric());
        at = at.max(escaped.unwrap_or(run.start));
        while at + SHORTEST <= run.end {
            let word_end = skip(text, at, usize::MAX, |b| b.is_ascii_alphanumeric());
            // Misread as another encoding, a character of two bytes may leave its second one before the token.
            let after_stray = || (!byte_before(text, at).is_ascii()).then(|| token_at(text, at + 1..word_end))?;
            match (word_end > at).then(|| token_at(text, at..word_end).or_else(after_stray)).flatten() {
                Some(secret) => {
                    at = secret.extent.end.max(word_end);
                    secrets.extend(partner(text, &secret));
                    secrets.push(secret);
                }
                None => {
                    unknown(at);
                    at = word_end + 1;
                }
            }
        }
    });
    with_escaped_underscores(text, secrets);
}

/// Markdown formatters write `_` as `\_`, which splits a token's run.
fn with_escaped_underscores(text: &[u8], secrets: &mut Vec<Secret>) {
    let mut end = 0;
    for escape in memchr::memchr_iter(b'\\', text) {
        if escape < end || byte(text, escape + 1) != b'_' {
            continue;
        }
        let start = skip_back(text, escape, SHORTEST, |b| b.is_ascii_alphanumeric() || b == b'-');
        end = skip(text, escape, LONGEST_ESCAPED, |b| is_base64url(b) || matches!(b, b'\\' | b'.'));
        let places: Vec<usize> = (start..end).filter(|&at| !text[at..].starts_with(b"\\_")).collect();
        let plain: Vec<u8> = places.iter().map(|&at| text[at]).collect();
        let known = (plain.len() >= SHORTEST)
            .then(|| providers::with_prefix(&plain).find_map(|entry| provider_token(&plain, 0, entry)));
        secrets.extend(known.flatten().and_then(|Secret { rule, extent, .. }| {
            Some(Secret::new(rule, text, *places.get(extent.start)?..places.get(extent.end.checked_sub(1)?)? + 1))
        }));
    }
}

fn token_at(text: &[u8], first_word: Range<usize>) -> Option<Secret> {
    let at = first_word.start;
    let matches = |entry| provider_token(text, at, entry);
    // Entra secrets have no long first word, only a tilde in a fixed place.
    let may_lack_prefix = first_word.len() >= 24
        || (first_word.len() >= 8 && text[first_word.clone()].iter().any(u8::is_ascii_digit))
        || byte(text, at + 5) == b'~';
    let known = providers::with_prefix(&text[at..])
        .find_map(matches)
        .or_else(|| may_lack_prefix.then(|| providers::without_prefix(&text[at..]).find_map(matches))?);
    known.or_else(|| match byte(text, at) {
        b'e' if first_word.len() > 12 => jwt(text, at),
        b'L' if first_word.len() > 12 => private_key::encoded(text, at),
        _ => None,
    })
}

fn provider_token(text: &[u8], at: usize, entry: &providers::Entry) -> Option<Secret> {
    let shape::Match { secret, body } = shape::match_at(entry.shape, text, at)?;
    let value = without_full_stop(text, secret);
    let body = text.get(body..value.end)?;
    // A short body may be pronounceable by chance.
    let is_worded = word_share(body) >= 70 && (body.len() >= 16 || strangeness(body) < READABLE);
    let real = !is_worded && !is_filler(body) && !is_sample_token(body);
    // A prefix of a few letters also turns up inside encoded data.
    let in_blob = matches!(byte_before(text, at), b'+' | b'/') && matches!(byte(text, value.end), b'+' | b'/');
    let in_blob = in_blob && text[at..value.end].iter().all(u8::is_ascii_alphanumeric);
    // A prefix such as `app-` may be the last word of a branch's name, before an agent's session id.
    let in_branch_name = byte_before(text, value.end - body.len()) == b'-' && ends_branch_name(text, &value);
    (real && !in_blob && !in_branch_name && !is_cut_short(text, value.start, value.end))
        .then(|| with_tail(text, Secret::new(Rule::Provider(entry.provider), text, value)))
}

/// Providers lengthen their tokens. Random groups that follow one are hidden with it.
fn with_tail(text: &[u8], mut secret: Secret) -> Secret {
    for _ in 0..4 {
        let start = secret.extent.end + 1;
        let group = start..skip(text, start, LONGEST_JWT_PART, is_base64url);
        if matches!(byte(text, start - 1), b'.' | b'-' | b'_') && text.get(group.clone()).is_some_and(is_random) {
            secret.extent.end = group.end;
        }
    }
    secret
}

fn without_full_stop(text: &[u8], value: Range<usize>) -> Range<usize> {
    value.start..skip_back(text, value.end, value.len().saturating_sub(1), |b| b == b'.')
}

/// The secret that follows a key id.
fn partner(text: &[u8], id: &Secret) -> Option<Secret> {
    let Rule::Provider(index) = id.rule else { return None };
    let partner = providers::all().get(index)?.partner?;
    let starts = |&at: &usize| !is_base64(byte_before(text, at)) || byte_before(text, at) == b'=';
    let mut matches = (id.extent.end..id.extent.end + PARTNER_REACH)
        .filter(starts)
        .filter_map(|at| shape::match_at(partner, text, at));
    let found = matches.find(|found| {
        let value = &text[found.secret.clone()];
        is_mixed_case(value) && !value.contains(&b'=') && is_random(value) && !is_sample_token(value)
    })?;
    Some(Secret::new(id.rule, text, found.secret))
}

fn jwt(text: &[u8], at: usize) -> Option<Secret> {
    if !text[at..].starts_with(b"eyJ") {
        return None;
    }
    let part = |start: usize| start..skip(text, start, LONGEST_JWT_PART, is_base64url);
    let next = |previous: &Range<usize>| (byte(text, previous.end) == b'.').then(|| part(previous.end + 1));
    let claims = next(&part(at))?;
    let signature = next(&claims)?;
    let signed = is_random(&text[signature.clone()]) && !is_sample_token(&text[signature.clone()]);
    (signed && !is_published(&text[claims]) && !is_cut_short(text, signature.start, signature.end))
        .then(|| Secret::general(General::Jwt, text, at..signature.end))
}

/// Tutorials share one made-up subject, and Supabase's anonymous and demo keys are meant for everyone.
fn is_published(claims: &[u8]) -> bool {
    let marks = [r#""1234567890""#, "John Doe", r#""role":"anon""#, "supabase-demo"];
    URL_SAFE_NO_PAD.decode(claims).is_ok_and(|json| marks.iter().any(|mark| contains(&json, mark.as_bytes())))
}
