//! Recognises the other things that a value may be. A generated value resembles any of them by chance, so most
//! recognisers only speak of one that reads as words.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use once_cell::sync::Lazy;

use crate::secrets::bytes::{byte, contains, contains_any, entries, has_prefix, is_among, is_listed, segments, skip};
use crate::secrets::candidates::spans::is_name;
use crate::secrets::random::{is_hex, is_mixed_case, word_share};
use crate::secrets::score::Feature::{self, *};
use crate::secrets::score::Features;
use crate::secrets::strangeness::{SCRAMBLED, strangeness};
use crate::text::is_extension;
use crate::text::words::secret_value::{ABOUT_SECRET, DESCRIPTIVE, DOMAIN, LEXICON, TECHNICAL};

/// Only a regular expression has these.
const PATTERN_PARTS: [&str; 10] = ["(?=", "(?i)", "[a-z", "[a-f", "a-zA-Z", "[0-9", "0-9]", "0-9_", "[[:", "\\s*"];

static HARMLESS: Lazy<Vec<(Feature, &str)>> = Lazy::new(|| {
    let lines =
        entries(include_str!("../../../../data/secrets/harmless.txt")).filter_map(|line| line.split_once(" = "));
    let named = |kind| match kind {
        "ciphertext" => Ciphertext,
        "public" => PublicFormat,
        "sample" => MadeUp,
        _ => NamedDigest,
    };
    lines.flat_map(|(kind, starts)| starts.split('|').map(move |start| (named(kind), start.trim_ascii()))).collect()
});

/// Adds to features that already tell the value's make.
pub(super) fn note(value: &[u8], features: &mut Features) {
    let is_typed = !features.has_any(&[Scramble, Generated, Groups, Hex, Uuid])
        || features.has_any(&[Scramble, Generated]) && !features.has_any(&[Strange, MixedCase, SymbolAndDigit]);
    features.note(Ciphertext, is_ciphertext(value));
    features.note(PublicFormat, is_public(value));
    if value.len() >= 16 {
        HARMLESS
            .iter()
            .filter(|(kind, start)| has_prefix(value, start.as_bytes()) && (value.len() >= 32 || *kind == MadeUp))
            .for_each(|&(kind, _)| features.add(kind));
        features.note(NamedDigest, contains(value, b"@sha256:"));
    }
    features.note(EncodedText, features.has(Generated) && is_encoded_text(value));
    let is_acronym = features.has(Capitals) && !value.iter().all(u8::is_ascii_alphanumeric);
    // Terms and amounts are not dressed up with both cases and a sign.
    let is_dressed = [SymbolAndDigit, MixedCase, RareWords].iter().all(|&feature| features.has(feature));
    let is_jumble = value.iter().all(u8::is_ascii_alphanumeric) && segments(value).nth(5).is_some();
    features.note(Technical, (is_typed || is_acronym) && !is_dressed && !is_jumble && is_technical(value));
    features
        .note(Amount, is_typed && !is_dressed && !features.has_any(&[Scramble, ShortHex, OddPart]) && is_amount(value));
    features.note(
        Reference,
        is_typed && is_reference(value) || (!features.has(Strange) || value[0] == b'#') && is_hex_literal(value),
    );
    if value.iter().all(u8::is_ascii_alphanumeric) {
        return;
    }
    let first_sign = value
        .iter()
        .position(|b| is_among(*b, b"=:/"))
        .filter(|&at| at + 4 < value.len() && (at >= 4 || is_typed) && is_name(&value[..at]));
    features.note(Setting, first_sign.is_some_and(|at| value[at] == b'=' && !value[at - 1].is_ascii_digit()));
    features.note(Pair, first_sign.is_some_and(|at| value[at] != b'='));
    features.note(Path, is_path(value, is_typed && !features.has(OddPart)));
    features.note(Host, is_dotted_name(value, is_typed && !features.has(OddPart)));
    features.note(Email, value.contains(&b'@') && features.has(Host));
    features.note(
        Version,
        is_typed
            && !features.has(Generated)
            && is_version_or_date(value)
            && !(features.has(MixedCase) && features.has_any(&[RareWords, NoEverydayWord])),
    );
    features.note(Code, is_code(value, is_typed));
    features.note(Pattern, contains_any(value, &PATTERN_PARTS));
    features.note(Constant, (is_typed || !features.has_any(&[Groups, Generated, Symbol, Uuid])) && is_acronym);
    features.note(Flag, is_typed && value[0] == b'-' && !features.has(MixedCase));
}

/// The modular crypt format, MySQL's hashes, `{SCHEME}…` and sealed secrets.
fn is_ciphertext(value: &[u8]) -> bool {
    match value {
        [b'$', rest @ ..] => {
            rest.iter().take(14).any(|&b| b == b'$') && rest.len() >= 20 && !rest[0].is_ascii_uppercase()
        }
        [b'*', digest @ ..] | [b'm', b'd', b'5', digest @ ..] => matches!(digest.len(), 32 | 40) && is_hex(digest),
        [b'{', rest @ ..] => {
            let scheme = skip(rest, 0, 14, |b| b.is_ascii_alphanumeric() || b == b'-');
            byte(rest, scheme) == b'}' && !is_mixed_case(&rest[..scheme]) && scheme >= 3 && rest.len() >= 28
        }
        _ => value.starts_with(b"Ag") && value.len() >= 100 || value.starts_with(b"AQ") && value.len() >= 180,
    }
}

/// Key ids and addresses on a blockchain. The rule for web tokens knows which of those are public.
fn is_public(value: &[u8]) -> bool {
    match value {
        [b'0', b'x', digits @ ..] => matches!(digits.len(), 16 | 40),
        [b'e', b'y', b'J', rest @ ..] => rest.contains(&b'.'),
        _ => false,
    }
}

fn is_encoded_text(value: &[u8]) -> bool {
    let body = value.rsplit(|&b| b == b'_').next().unwrap_or_default();
    let plain = URL_SAFE_NO_PAD.decode(&body[..body.len().min(64) / 4 * 4]);
    plain.is_ok_and(|plain| plain.len() >= 9 && plain.iter().all(|b| (b' '..=b'~').contains(b)))
}

/// `SHA256`, `OAuth2`, `argon2id`.
fn is_technical(value: &[u8]) -> bool {
    let mut at = 0;
    std::iter::from_fn(|| {
        let start = skip(value, at, usize::MAX, |b| !b.is_ascii_alphabetic());
        at = skip(value, start, usize::MAX, |b| b.is_ascii_alphabetic());
        (start < at).then_some(start..at)
    })
    .any(|word| {
        let number = word.end + usize::from(byte(value, word.end) == b'-');
        let digits = skip(value, number, 9, |b| b.is_ascii_digit()) - number;
        (1..=5).contains(&digits) && (word.len() > 2 || word.start == 0) && is_listed(&LEXICON, TECHNICAL, &value[word])
    })
}

/// `~800ms`, `$20/month`, `32-byte`, `1Password`.
fn is_amount(value: &[u8]) -> bool {
    let start = skip(value, 0, 2, |b| is_among(b, b"~$<>=+"));
    let end = skip(value, start, 10, |b| b.is_ascii_digit() || b == b'.' || b == b',');
    let unit = &value[end..];
    byte(value, start).is_ascii_digit()
        && (start > 0 || !unit.is_empty())
        && segments(unit).count() <= 3
        && !unit.ends_with(b"!")
}

/// `api#1234`, `node@20`, `deploy@web01`, `AUTH-2291`.
fn is_reference(value: &[u8]) -> bool {
    let (name, rest) = value.split_at(value.iter().rposition(|b| is_among(*b, b"#@-")).unwrap_or(0));
    let target = rest.get(1..).unwrap_or_default();
    let is_number = !target.is_empty() && target.iter().all(u8::is_ascii_digit);
    let is_small = |part: &[u8]| !part.iter().any(|b| b.is_ascii_uppercase() || is_among(*b, b"!$*&"));
    match byte(rest, 0) {
        b'#' => is_number && (is_small(name) && strangeness(name) < SCRAMBLED || name.len() <= 2),
        b'@' => {
            if is_number {
                target.len() == 1 || target.len() == 2 && is_small(name)
            } else {
                is_small(value) && byte(target, 0).is_ascii_alphabetic()
            }
        }
        b'-' => is_number && !name.iter().any(u8::is_ascii_lowercase) && byte(name, 0).is_ascii_uppercase(),
        _ => false,
    }
}

/// `#d4e8f1`, `0x7E`, or a few of them.
fn is_hex_literal(value: &[u8]) -> bool {
    let is_literal = |part: &[u8]| {
        part.strip_prefix(b"#")
            .or(part.strip_prefix(b"0x"))
            .is_some_and(|digits| (2..=8).contains(&digits.len()) && is_hex(digits))
    };
    value.split(|b| is_among(*b, b"()[],/-=|\\")).any(is_literal)
}

fn is_path(value: &[u8], is_typed: bool) -> bool {
    let parts = || value.split(|b| matches!(b, b'/' | b'\\'));
    let is_folder = |part: &&[u8]| part.len() >= 3 && part.iter().all(|&b| b.is_ascii_lowercase() || b == b'-');
    let folders = parts().filter(is_folder);
    let has_scheme = value[skip(value, 0, 16, |b| b.is_ascii_lowercase() || b == b'+')..].starts_with(b"://");
    let is_rooted = matches!(value, [b'/', ..] | [b'~' | b'.', b'/', ..])
        && parts().nth(1).is_some_and(|first| is_folder(&first))
        && parts().nth(2).is_some();
    has_scheme || is_rooted || parts().nth(1).is_some() && (is_typed || folders.count() >= 2)
}

/// A file, a host, or a member in code.
fn is_dotted_name(value: &[u8], is_typed: bool) -> bool {
    let Some(dot) = value.iter().rposition(|&b| b == b'.').filter(|&dot| dot > 0 || is_typed) else { return false };
    let last = &value[dot + 1..skip(value, dot + 1, 40, |b| b.is_ascii_alphanumeric() || b == b'_')];
    let is_known = (is_typed || last.len() >= 2 && dot + 1 + last.len() == value.len())
        && !is_mixed_case(last)
        && (is_extension(last) || is_listed(&LEXICON, DOMAIN, last));
    let is_member = || {
        let is_plain = value.iter().all(|&b| b.is_ascii_alphanumeric() || is_among(b, b"._?!"));
        let is_camel = value.windows(2).any(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase());
        let names = || segments(value).any(|word| is_listed(&LEXICON, ABOUT_SECRET | DESCRIPTIVE, word));
        is_plain && byte(last, 0).is_ascii_alphabetic() && (is_camel || value.contains(&b'_') || names())
    };
    is_known || is_typed && is_member()
}

/// Two numbers with only a dot, a dash or a colon between them, or a name that starts with its date.
fn is_version_or_date(value: &[u8]) -> bool {
    value.windows(3).any(|at| at[0].is_ascii_digit() && b".-:,/".contains(&at[1]) && at[2].is_ascii_digit())
        || value.starts_with(b"20") && skip(value, 0, 14, |b| b.is_ascii_digit()) >= 8 && value.contains(&b'_')
}

/// A call, an index, a comparison or a pattern.
fn is_code(value: &[u8], is_typed: bool) -> bool {
    let name = &value[..skip(value, 0, usize::MAX, |b| b.is_ascii_alphanumeric() || is_among(b, b"_.$!:"))];
    let is_call = b"([<".contains(&byte(value, name.len())) && (is_typed || name.len() >= 4 && word_share(name) >= 50);
    let has = |signs: &[&str]| contains_any(value, signs);
    is_call
        || has(&["\\d", "](", "\\s", "</"])
        || is_typed
            && (has(&["::", "->", "==", "!=", ">=", "<=", ".*", "_*", "*_", "-*", "*.", " -", " &", " |"])
                || value.starts_with(b"2^")
                || value.iter().any(|b| is_among(*b, b"()[]{}<>,\"")))
}
