//! Describes a value by itself: a span's bytes in, features out.
//!
//! Start here, with how it is made. `wording` knows the words in it, `lookalike` what else it may be, and `vendor` its
//! prefix. Only a `placeholder` is ruled out at once.

mod lookalike;
mod placeholder;
mod vendor;
mod wording;

use placeholder::is_placeholder;
pub(super) use vendor::token_at;
pub(super) use wording::is_stock;

use crate::secrets::bytes::{is_among, is_listed, segments};
use crate::secrets::random::{has_long_number, is_filler, is_hex, is_mixed_case, is_random, is_sample_token};
use crate::secrets::score::Feature::{self, *};
use crate::secrets::score::Features;
use crate::secrets::strangeness::{self, READABLE, STRANGE, strangeness};
use crate::text::words::everyday;
use crate::text::words::secret_value::*;

/// The makes that no one would type from memory.
pub(super) const SCRAMBLED: [Feature; 5] = [Scramble, Generated, Hex, Uuid, Groups];

/// How strange one part of a value must be for its being mixed in on purpose.
const ODD_PART: i32 = 9;
const NUMBERS: [Feature; 4] = [ShortNumber, Number, ShortHex, ShortScramble];

/// `None` for a placeholder, and for text that is no value.
pub(super) fn describe(value: &[u8]) -> Option<Features> {
    if !value.iter().all(|b| (b' '..=b'~').contains(b)) || is_placeholder(value) {
        return None;
    }
    if is_stock(value) && !value[1..].iter().any(u8::is_ascii_uppercase) {
        let mut features = Features::default() | StockWord;
        features.note(AboutSecret, is_listed(&LEXICON, ABOUT_SECRET, value));
        features.note(Capitalised, value[0].is_ascii_uppercase());
        return Some(features);
    }
    let (body, mut features) = vendor::split(value).unwrap_or((value, Features::default()));
    let has_digit = body.iter().any(u8::is_ascii_digit);
    let has_symbol =
        unasked(body).iter().any(|b| is_among(*b, b"!@#$%^&*?~")) || body.len() < 24 && body.last() == Some(&b'+');
    // Acronyms and codes in a row are strange too, but a generator seldom draws so many joints.
    let bits = if is_listing(body) { strangeness(body).min(READABLE) } else { strangeness(body) };
    features.add(make(body, bits));
    let has_symbol = has_symbol && !body.contains(&b' ');
    features.note(Symbol, has_symbol);
    features.note(SymbolAndDigit, has_symbol && has_digit);
    features.note(MixedCase, is_mixed_case(body) && !features.has_any(&[Word, LongWord, Phrase]));
    features.note(Short, body.len() < 8);
    features.note(Capitals, body.iter().any(u8::is_ascii_uppercase) && !is_mixed_case(body));
    features.note(Strange, bits >= STRANGE && features.has_any(&[Scramble, Generated]));
    features.note(Unusual, bits >= READABLE && !features.has_any(&SCRAMBLED) && !features.has_any(&NUMBERS));
    features.note(VeryLong, body.len() >= 90);
    let is_inner = |three: &[u8]| is_among(three[1], b"!#$%^&*~?+") && three[2].is_ascii_alphanumeric();
    features.note(InnerSign, body.windows(3).any(is_inner) && !body.contains(&b' '));
    features.note(Roomy, (11..=24).contains(&body.len()));
    features.note(AllKinds, has_digit && features.has(MixedCase) && features.has_any(&[Scramble, Generated]));
    features.note(Long, body.len() >= 28 && features.has_any(&[Generated, Hex]));
    features.note(Capitalised, features.has_any(&[Word, LongWord]) && is_mixed_case(body));
    features.note(OneCase, value[0].is_ascii_alphabetic() && value[1..].iter().all(u8::is_ascii_lowercase));
    features.note(Sentence, features.has(Phrase) && value[0].is_ascii_uppercase() && !has_digit);
    features.note(Question, features.has(Phrase) && value.ends_with(b"?"));
    features.note(NoDigit, !has_digit && !features.has(Generated));
    let has_brackets = value.iter().any(|b| is_among(*b, b"()[]{}<>\\"));
    features.note(if features.has(Strange) { Symbol } else { Brackets }, has_brackets);
    features.note(DigestLength, features.has(Hex) && matches!(body.len(), 40 | 64));
    features.note(CapitalDigest, features.has(DigestLength) && features.has(Capitals));
    features.note(Filler, body.len() >= 6 && is_filler(body));
    if features.has_any(&SCRAMBLED) && (features.has(Strange) || !features.has(Scramble)) {
        features.note(MadeUp, is_sample_token(value));
    } else {
        wording::note(value, &mut features);
        let is_odd = |part: &[u8]| part.len() >= 5 && is_mixed_case(part) && strangeness(part) >= ODD_PART;
        features.note(OddPart, value.split(|b| !b.is_ascii_alphanumeric()).any(is_odd));
    }
    lookalike::note(value, &mut features);
    if !features.has_any(&[Generated, Hex, Uuid, Groups, Strange, Reference, Technical, Host, Setting]) {
        note_composition(value, &mut features);
    }
    Some(features)
}

fn make(value: &[u8], bits: i32) -> Feature {
    let digits = value.iter().filter(|b| b.is_ascii_digit()).count();
    let words = segments(value).filter(|part| !part[0].is_ascii_digit()).count();
    let is_digest = || digits > 0 && value.iter().all(u8::is_ascii_hexdigit) && !is_mixed_case(value);
    let is_scrambled = bits >= strangeness::SCRAMBLED;
    match value.len() {
        36 if is_hex(value) && value[8] == b'-' => Uuid,
        _ if (bits >= READABLE || digits * 3 >= value.len()) && is_grouped(value) => Groups,
        _ if words == 0 && digits <= 5 => ShortNumber,
        _ if words == 0 => Number,
        12.. if is_mnemonic(value) => Mnemonic,
        _ if value.contains(&b' ') => Phrase,
        7..16 if is_digest() => ShortHex,
        16.. if is_digest() => Hex,
        16.. if bits >= READABLE && is_random(value) || bits >= STRANGE && !is_filler(value) => Generated,
        8.. if is_scrambled => Scramble,
        _ if is_scrambled => ShortScramble,
        _ if has_long_number(value) => WordsAndLongNumber,
        _ if value.windows(2).any(|pair| pair.iter().all(u8::is_ascii_digit)) => WordsAndNumber,
        _ if digits > 0 => WordsAndDigit,
        ..10 if words == 1 => Word,
        _ if words == 1 => LongWord,
        _ if value.iter().all(|&b| b.is_ascii_alphabetic() || b == b'_') => Name,
        _ => Dashed,
    }
}

/// People make a password of a few whole words and a number, and dress it up to please a policy.
fn note_composition(value: &[u8], features: &mut Features) {
    let is_number = |part: &&[u8]| part[0].is_ascii_digit();
    let (numbers, words) = (|| segments(value).filter(is_number), || segments(value).filter(|part| !is_number(part)));
    let is_dressing = |b: &u8| is_among(*b, b"!@#$%^&*?~+=");
    let is_composed = value.len() >= 8
        && value.iter().all(|b| b.is_ascii_alphanumeric() || is_dressing(b) || is_among(*b, b"-_."))
        && !is_among(value[0], b"*&")
        && numbers().count() == 1
        && (1..=4).contains(&words().count())
        && words().filter(|word| word.len() < 4).count() <= 1
        && words().any(|word| word.len() >= 4);
    if is_composed {
        let is_capitalised = |word: &[u8]| matches!(word, [b'A'..=b'Z', b'a'..=b'z', _, ..]);
        let is_glued = |pair: &[u8]| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit();
        features.add(Composed);
        features.note(ComposedWithSign, unasked(value).iter().any(is_dressing));
        features.note(ComposedWithCapital, words().any(is_capitalised));
        features.note(GluedNumber, value.windows(2).any(is_glued));
    }
}

/// A question mark at the end is most often the sentence's.
fn unasked(value: &[u8]) -> &[u8] {
    if let [asked @ .., b'?'] = value { asked } else { value }
}

/// `SPF/DKIM/MX`, `a1-b2-c3`.
fn is_listing(value: &[u8]) -> bool {
    let parts = || value.split(|b| is_among(*b, b"-_./:,|"));
    parts().count() >= 3 && parts().all(|part| part.len() <= 6 && part.iter().all(u8::is_ascii_alphanumeric))
}

/// Recovery codes, licence keys and app passwords come in groups of one length.
fn is_grouped(value: &[u8]) -> bool {
    let groups = || value.split(|b| matches!(b, b'-' | b' '));
    let width = groups().next().map_or(0, <[u8]>::len);
    let fewest = if width == 5 || value.contains(&b' ') && !value.iter().any(u8::is_ascii_alphabetic) {
        2
    } else if width == 4 && !value.iter().any(u8::is_ascii_digit) {
        4
    } else {
        3
    };
    (4..=6).contains(&width)
        && !groups().any(|group| is_listed(&everyday::LEXICON, everyday::SOFTWARE, group))
        && groups().count() >= fewest
        && groups().all(|group| group.len() == width && group.iter().all(u8::is_ascii_alphanumeric))
}

fn is_mnemonic(value: &[u8]) -> bool {
    let words = || value.split(|&b| b == b' ');
    words().count() >= 12
        && words().all(|word| word.iter().all(u8::is_ascii_lowercase))
        && words().filter(|word| is_listed(&LEXICON, DESCRIPTIVE, word)).count() <= 1
}
