//! Finds addresses that are all a sender needs: webhooks and functions with their key.

use std::ops::Range;

use crate::secrets::bytes::{byte, byte_before, contains, is_listed, skip, skip_back};
use crate::secrets::matched::Secret;
use crate::secrets::random::{is_base64, is_base64url, is_cut_short, is_hex, is_random, is_sample_token};
use crate::secrets::rule::General;
use crate::text::words::secret_value::{HOOK, LEXICON};

const LONGEST_WEBHOOK: usize = 200;

/// A function's key in `?code=`. Its padding tells it from an OAuth code, which is spent once used.
pub(in crate::secrets) fn access_code(text: &[u8], start: usize) -> Option<Secret> {
    let end = skip(text, start, 128, |b| is_base64(b) && b != b'=');
    let key = &text[start..end];
    (key.len() >= 40 && text[end..].starts_with(b"==") && is_random(key) && !is_sample_token(key))
        .then(|| Secret::general(General::LabelledSecret, text, start..end + 2))
}

/// An address that names a hook in its host or path and ends in a random key. `word` is `hook`.
pub(in crate::secrets) fn at(text: &[u8], word: Range<usize>) -> Option<Secret> {
    let name = skip_back(text, word.start, 16, is_base64url)..skip(text, word.end, 16, is_base64url);
    if byte_before(text, name.start) != b'/' || !is_listed(&LEXICON, HOOK, &text[name.clone()]) {
        return None;
    }
    let in_url = |b: u8| is_base64url(b) || matches!(b, b'/' | b'.' | b':');
    let lead = &text[skip_back(text, word.start, LONGEST_WEBHOOK, in_url)..word.start];
    let end = skip_back(text, skip(text, name.end, LONGEST_WEBHOOK, in_url), 3, |b| matches!(b, b'.' | b':' | b'/'));
    let start = skip_back(text, end, LONGEST_WEBHOOK, is_base64url);
    let key = &text[start..end];
    // Management APIs list webhooks under a plural, by hex or prefixed id.
    let is_record = (is_hex(key) && byte_before(text, name.end) == b's' && byte(text, name.end) == b'/')
        || key.iter().take(8).any(|&b| b == b'_')
        || text[..start].ends_with(b"/commit/");
    let is_key = key.len() >= 20 && byte_before(text, start) == b'/' && is_random(key) && !is_sample_token(key);
    (is_key && !is_record && contains(lead, b"://") && !is_cut_short(text, start, end))
        .then(|| Secret::general(General::WebhookUrl, text, start..end))
}
