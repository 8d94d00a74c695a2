//! Describes a value by itself: how it is made, and which known words it holds.

use super::placeholder::is_placeholder;
use super::{lookalike, vendor};
use crate::secrets::bytes::{contains, is_among, is_listed, segments};
use crate::secrets::random::{
    has_long_number, is_filler, is_hex, is_mixed_case, is_random, is_sample_token, surprise, word_share,
};
use crate::secrets::score::Feature::{self, *};
use crate::secrets::score::Features;
use crate::text::Tags;
use crate::text::words::everyday;
use crate::text::words::secret_value::*;

/// The makes that no one would type from memory.
pub(super) const SCRAMBLED: [Feature; 5] = [Scramble, Generated, Hex, Uuid, Groups];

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
    let has_symbol = body.iter().any(|b| is_among(*b, b"!@#$%^&*?~")) || body.len() < 24 && body.ends_with(b"+");
    let turns = surprise(body);
    features.add(make(body, turns));
    let has_symbol = has_symbol && !body.contains(&b' ');
    features.note(Symbol, has_symbol);
    features.note(SymbolAndDigit, has_symbol && has_digit);
    features.note(MixedCase, is_mixed_case(body) && !features.has_any(&[Word, LongWord, Phrase]));
    features.note(Short, body.len() < 8);
    features.note(Capitals, body.iter().any(u8::is_ascii_uppercase) && !is_mixed_case(body));
    features.note(
        ManyTurns,
        turns >= 115
            && body.len() >= 8
            && (is_mixed_case(body)
                || features.has(SymbolAndDigit) && turns >= 130 && !body.contains(&b'\\')
                || body.iter().all(u8::is_ascii_alphanumeric)),
    );
    features.note(Long, body.len() >= 28 && features.has_any(&[Generated, Hex]));
    features.note(Capitalised, features.has_any(&[Word, LongWord]) && is_mixed_case(body));
    let has_brackets = value.iter().any(|b| is_among(*b, b"()[]{}<>\\"));
    features.note(if features.has(ManyTurns) { Symbol } else { Brackets }, has_brackets);
    features.note(DigestLength, features.has(Hex) && matches!(body.len(), 40 | 64));
    features.note(Filler, body.len() >= 6 && is_filler(body));
    if features.has_any(&SCRAMBLED) && (features.has(ManyTurns) || !features.has(Scramble)) {
        features.note(MadeUp, is_sample_token(value));
    } else {
        note_words(value, &mut features);
    }
    lookalike::note(value, &mut features);
    Some(features)
}

fn make(value: &[u8], turns: usize) -> Feature {
    let digits = value.iter().filter(|b| b.is_ascii_digit()).count();
    let words = segments(value).filter(|part| !part[0].is_ascii_digit()).count();
    let is_unreadable = || word_share(value) < if turns >= 105 { 75 } else { 45 };
    let vowels = || value.iter().filter(|&b| b"aeiou".contains(&(b | 0x20))).count();
    match value.len() {
        36 if is_hex(value) && value[8] == b'-' => Uuid,
        _ if is_grouped(value) && word_share(value) <= if value.len() == 19 { 75 } else { 55 } => Groups,
        _ if words == 0 => {
            if digits <= 5 {
                ShortNumber
            } else {
                Number
            }
        }

        _ if value.contains(&b' ') => {
            if is_mnemonic(value) {
                Mnemonic
            } else {
                Phrase
            }
        }
        7.. if digits > 0 && value.iter().all(u8::is_ascii_hexdigit) && !is_mixed_case(value) => {
            if value.len() < 16 {
                ShortHex
            } else {
                Hex
            }
        }
        16.. if is_random(value) && turns >= 50 || turns >= 90 && is_unreadable() && !is_filler(value) => Generated,
        20.. if turns >= 70
            && segments(value).count() >= 5
            && !is_mixed_case(value)
            && value.iter().all(u8::is_ascii_alphanumeric)
            && !is_filler(value) =>
        {
            Generated
        }
        8..=15 if turns >= 65 && is_unreadable() => Scramble,
        _ if value.len() < 8 && turns >= 65 && is_unreadable() => ShortScramble,
        10.. if words == 1 && turns >= 50 && vowels() * 10 < value.len() * 3 && is_unreadable() => Scramble,
        _ if has_long_number(value) => WordsAndLongNumber,
        _ if value.windows(2).any(|pair| pair.iter().all(u8::is_ascii_digit)) => WordsAndNumber,
        _ if digits > 0 => WordsAndDigit,
        _ if words == 1 => {
            if value.len() < 10 {
                Word
            } else {
                LongWord
            }
        }
        _ if value.iter().all(|&b| b.is_ascii_alphabetic() || b == b'_') => Name,
        _ => Dashed,
    }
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

fn note_words(value: &[u8], features: &mut Features) {
    let (mut any, mut count, mut known, mut stock, mut usual) = (Tags::NONE, 0, 0, 0, 0);
    for word in segments(value).filter(|part| !part[0].is_ascii_digit()) {
        let tags = LEXICON.whole_bytes(word);
        any |= tags;
        count += usize::from(word.len() >= 3);
        usual += usize::from(
            word.len() >= 3 && (!tags.is_empty() || is_listed(&everyday::LEXICON, everyday::SOFTWARE, word)),
        );
        known += usize::from(word.len() >= 3 && tags.has(ABOUT_SECRET | DESCRIPTIVE | MADE_UP | STOCK_PART | ORDINARY));
        stock += usize::from(word.len() >= 3 && tags.has(STOCK_PART | STOCK));
    }
    let plain = LEXICON.whole_bytes(&without_disguise(value));
    let has_ending = || {
        (2..=5).any(|length| value.len() > length + 3 && is_listed(&LEXICON, ENDING, &value[value.len() - length..]))
    };
    features.note(Counting, [&b"123"[..], b"456"].iter().any(|run| contains(value, run)));
    let is_numbered_word = count == 1 && has_long_number(value) && !value.contains(&b'-');
    let is_stock = count > 0 && stock == count || plain.has(STOCK_PART);
    features.note(EverydayWords, count > 0 && usual == count && !is_numbered_word && !is_stock);
    features.note(RareWords, (count >= 2 || value.len() >= 12 && features.has(LongWord)) && usual * 3 <= count);
    features.note(OwnNumber, has_long_number(value) && !features.has(Counting) && !contains(value, b"202"));
    features.note(ManyWords, count >= 3);
    features.note(
        Ordinary,
        any.has(ORDINARY) && count == known
            || !value.iter().any(u8::is_ascii_digit) && count == 1 && value.len() < 15 && has_ending(),
    );
    features.note(Ordinary, features.has(Phrase) && value.split(|&b| b == b' ').any(|word| word.len() < 3));
    features.note(Descriptive, any.has(DESCRIPTIVE));
    features.note(AboutSecret, any.has(ABOUT_SECRET));
    features.note(MadeUp, any.has(MADE_UP) && (!has_long_number(value) || features.has(Counting)));
    features.note(OnlyKnownWords, count > 0 && known == count && !is_stock);
    features.note(StockParts, is_stock);
    features.note(StockPart, stock > 0);
}

pub(super) fn is_stock(value: &[u8]) -> bool {
    value.len() <= 12 && is_listed(&LEXICON, STOCK, value)
}

/// `P@ssw0rd1!` as `Password`.
fn without_disguise(value: &[u8]) -> Vec<u8> {
    let plain = |&b: &u8| b"@4$503".iter().position(|&sign| sign == b).map_or(b, |at| b"aassoe"[at]);
    value[..value.iter().rposition(u8::is_ascii_alphabetic).map_or(0, |last| last + 1)].iter().map(plain).collect()
}
