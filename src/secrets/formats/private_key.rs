//! Finds private keys in PEM, OpenPGP, SSH2, PuTTY and JWK files, however they are indented, quoted or escaped.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use memchr::memmem;

use crate::secrets::bytes::{line_after, line_before, runs, skip, skip_back};
use crate::secrets::matched::Secret;
use crate::secrets::random::{is_base64url, is_random, is_sample_token};
use crate::secrets::rule::General;

/// Enough for RSA-8192 with deep indentation, and within the stream's margin.
const LONGEST_KEY: usize = 14 << 10;
/// Headers such as `DEK-Info` and `Comment` may come between the first line and the key.
const LONGEST_HEADERS: usize = 300;
/// What may separate two lines of a key: a line break with indentation, quotes or a comment sign.
const LONGEST_GAP: usize = 40;
/// How far after a JSON Web Key's type its private member may start, and how far before.
const WEB_KEY_REACH: usize = 1024;
const WEB_KEY_LEAD: usize = 200;

fn in_key(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/' | b'=')
}

/// `at` is where the words `PRIVATE KEY` start.
pub(in crate::secrets) fn armoured(text: &[u8], at: usize) -> Option<Secret> {
    let before = line_before(text, at, 32);
    let begin = at - before.len() + memmem::rfind(before, b"BEGIN ")?;
    let start = skip_back(text, begin, 6, |b| b == b'-');
    let header_end = skip(text, skip(text, at, 18, |b| b.is_ascii_uppercase() || b == b' '), 5, |b| b == b'-');
    let first_lines = text.get(header_end..text.len().min(header_end + LONGEST_HEADERS))?;
    let first_lines = &first_lines[..memmem::find(first_lines, b"---").unwrap_or(first_lines.len())];
    let first = runs(first_lines, 40, in_key).next()?;
    let lead = &first_lines[..first.start];
    let only_headers = lead.iter().filter(|b| b.is_ascii_alphabetic()).count() <= 4
        || ["Proc-Type:", "Version:", "Comment:"].iter().any(|name| memmem::find(lead, name.as_bytes()).is_some());
    let body = header_end + first.start..body_end(text, header_end + first.start);
    // The first line of a key is mostly its format's fixed preamble.
    let secret = &text[body.end - body.len().min(400)..body.end];
    if !only_headers || body.len() < 60 || !is_random(secret) || is_sample_token(secret) {
        return None;
    }
    let tail = &text[body.end..text.len().min(body.end + 2 * LONGEST_GAP)];
    let footer = memmem::find(tail, b"-END ").or_else(|| memmem::find(tail, b"- END ")).map(|offset| {
        let label_end =
            skip(text, body.end + offset + 1, 48, |b| b.is_ascii_uppercase() || b.is_ascii_digit() || b == b' ');
        skip(text, label_end, 5, |b| b == b'-')
    });
    if footer.is_none() && body.len() < 100 {
        return None;
    }
    let extent = start..footer.unwrap_or(body.end);
    Some(Secret::general(General::PrivateKey, text, body).hiding(extent))
}

/// `at` is where `Private-Lines:` starts.
pub(in crate::secrets) fn putty(text: &[u8], at: usize) -> Option<Secret> {
    let start = skip(text, at + line_after(text, at, 24).len(), LONGEST_GAP, |b| b.is_ascii_whitespace());
    let body = start..body_end(text, start);
    (body.len() >= 40 && is_random(&text[body.clone()])).then(|| Secret::general(General::PrivateKey, text, body))
}

/// A whole PEM file in base64, as in a kubeconfig.
pub(in crate::secrets) fn encoded(text: &[u8], at: usize) -> Option<Secret> {
    let head = text.get(at..at + 56).filter(|head| head.starts_with(b"LS0tLS1CRUdJTi"))?;
    memmem::find(&STANDARD.decode(head).ok()?, b"PRIVATE KEY")?;
    let end = skip(text, at, LONGEST_KEY, in_key);
    (end - at >= 150).then(|| Secret::general(General::PrivateKey, text, at..end))
}

/// The end of the last line of base64. Only the last may be short.
fn body_end(text: &[u8], start: usize) -> usize {
    let mut end = skip(text, start, LONGEST_KEY, in_key);
    while end - start < LONGEST_KEY {
        let mut next = end;
        while next - end < LONGEST_GAP {
            next += match text.get(next..) {
                Some([b'\\', b'n' | b'r', ..]) => 2,
                Some([b' ' | b'\t' | b'\r' | b'\n' | b'"' | b'\'' | b'>' | b'#' | b'\\' | b',', ..]) => 1,
                _ => break,
            };
        }
        let line_end = skip(text, next, LONGEST_KEY - (end - start), in_key);
        if line_end - next < 40 {
            let line = &text[next..line_end];
            return if line.ends_with(b"=") || (line.len() >= 16 && is_random(line)) { line_end } else { end };
        }
        end = line_end;
    }
    end
}

/// The private member of a JSON Web Key: `d`, or `k` in a symmetric one. `at` is the member `"kty"`.
pub(in crate::secrets) fn web_key(text: &[u8], at: usize) -> Option<Secret> {
    let in_object = |b: u8| !matches!(b, b'{' | b'}');
    // Stopping at the next key's type keeps a text of nothing but types linear.
    let end = skip(text, at, WEB_KEY_REACH, in_object);
    let end = memmem::find(&text[at + 1..end], b"\"kty\"").map_or(end, |next| at + 1 + next);
    let start = skip_back(text, at, WEB_KEY_LEAD, in_object);
    let name = text[start..end].windows(4).position(|name| matches!(name, b"\"d\":" | b"\"k\":"))?;
    let start = skip(text, start + name + 4, 4, |b| matches!(b, b' ' | b'"'));
    let value = start..skip(text, start, LONGEST_KEY, |b| is_base64url(b) || in_key(b));
    (is_random(&text[value.clone()]) && !is_sample_token(&text[value.clone()]))
        .then(|| Secret::general(General::PrivateKey, text, value))
}
