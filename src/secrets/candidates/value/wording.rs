//! Looks up the words inside a value that a person typed.

use crate::secrets::bytes::{contains, is_listed, segments};
use crate::secrets::random::{has_long_number, is_mixed_case};
use crate::secrets::score::Feature::*;
use crate::secrets::score::Features;
use crate::text::Tags;
use crate::text::words::everyday;
use crate::text::words::secret_value::*;

const KNOWN: Tags = ABOUT_SECRET.or(DESCRIPTIVE).or(MADE_UP).or(STOCK_PART).or(ORDINARY);

/// Adds to features that already tell the value's make.
pub(super) fn note(value: &[u8], features: &mut Features) {
    // Among scraps of letters, a short word is there by chance.
    let has_scraps = is_mixed_case(value) && segments(value).filter(|part| part.len() < 3).count() >= 3;
    let (mut any, mut count, mut known, mut stock, mut usual) = (Tags::NONE, 0, 0, 0, 0);
    for word in segments(value).filter(|part| !part[0].is_ascii_digit()) {
        let tags = LEXICON.whole_bytes(word);
        any |= if has_scraps && word.len() <= 3 { Tags::NONE } else { tags };
        count += usize::from(word.len() >= 3);
        usual += usize::from(
            word.len() >= 3
                && (tags.has(KNOWN | STOCK | TECHNICAL) || is_listed(&everyday::LEXICON, everyday::SOFTWARE, word)),
        );
        known += usize::from(word.len() >= 3 && tags.has(KNOWN));
        stock += usize::from(word.len() >= 3 && tags.has(STOCK_PART | STOCK));
    }
    let has_ending = || {
        (2..=5).any(|length| value.len() > length + 3 && is_listed(&LEXICON, ENDING, &value[value.len() - length..]))
    };
    features.note(Counting, {
        let mut numbers = segments(value).filter(|part| part[0].is_ascii_digit() && part.len() > 1).peekable();
        numbers.peek().is_some() && numbers.all(is_counting)
    });
    let is_numbered_word = count == 1 && has_long_number(value) && !value.contains(&b'-');
    let is_stock = count > 0 && stock == count || is_listed(&LEXICON, STOCK_PART, &without_disguise(value));
    features.note(EverydayWords, count > 0 && usual == count && !has_scraps && !is_numbered_word && !is_stock);
    features.note(RareWords, (count >= 2 || value.len() >= 12 && features.has(LongWord)) && usual * 3 <= count);
    features.note(OwnNumber, has_long_number(value) && !features.has(Counting) && !contains(value, b"202"));
    features.note(ManyWords, count >= 3);
    features.note(Ordinary, any.has(ORDINARY) && count == known);
    features.note(Inflected, !value.iter().any(u8::is_ascii_digit) && value.len() < 20 && has_ending());
    features.note(NoEverydayWord, count > 0 && usual == 0);
    features.note(Ordinary, features.has(Phrase) && value.split(|&b| b == b' ').any(|word| word.len() < 3));
    features.note(Descriptive, any.has(DESCRIPTIVE));
    features.note(AboutSecret, any.has(ABOUT_SECRET));
    features.note(MadeUp, any.has(MADE_UP) && (!has_long_number(value) || features.has(Counting)));
    features.note(OnlyKnownWords, count > 0 && known == count && !is_stock);
    features.note(StockParts, is_stock);
    features.note(StockPart, stock > 0);
    features.note(ForDevelopment, any.has(STOCK_PLACE) && !any.has(MADE_UP));
}

pub(in crate::secrets) fn is_stock(value: &[u8]) -> bool {
    value.len() <= 14 && is_listed(&LEXICON, STOCK, value)
}

/// `123`, `4567`, `123123`.
fn is_counting(number: &[u8]) -> bool {
    number.len() >= 3 && (contains(b"1234567890", number) || number.starts_with(b"1234") || number == b"123123")
}

/// `P@ssw0rd1!` as `Password`.
fn without_disguise(value: &[u8]) -> Vec<u8> {
    let plain = |&b: &u8| b"@4$503".iter().position(|&sign| sign == b).map_or(b, |at| b"aassoe"[at]);
    value[..value.iter().rposition(u8::is_ascii_alphabetic).map_or(0, |last| last + 1)].iter().map(plain).collect()
}
