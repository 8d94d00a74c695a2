//! The form in which prose meets code: `CouponCode`, `coupon_codes` and "coupon code" give the same two terms.

use crate::text::words::steps::{LEXICON, STOP};
use crate::text::{is_cjk, is_letter, start_of};

/// Words that begin alike for this long are taken for forms of one word, in any language.
const STEM: usize = 6;
const ENDINGS: [&str; 5] = ["ing", "ed", "es", "s", "e"];
/// A longer line was generated.
const LONGEST_LINE: usize = 1000;

/// The hash of a word's stem, of two characters of CJK, or of two terms that follow each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Term(u64);

impl Term {
    fn of(characters: impl Iterator<Item = char>) -> Term {
        characters.fold(Term(0xcbf2_9ce4_8422_2325), |term, c| term.then(Term(c.into())))
    }

    fn then(self, next: Term) -> Term {
        Term((self.0.rotate_left(23) ^ next.0).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }
}

/// The terms of one line, in order.
pub fn terms(line: &str) -> Vec<Term> {
    let mut terms = Vec::new();
    let tells = |word: &str| !LEXICON.whole(word).has(STOP);
    for word in words(start_of(line, LONGEST_LINE)) {
        if word.starts_with(is_cjk) {
            let pairs = word.char_indices().zip(word.char_indices().skip(1));
            let pairs = pairs.map(|((start, _), (at, second))| &word[start..at + second.len_utf8()]);
            terms.extend(pairs.filter(|pair| tells(pair)).map(|pair| Term::of(pair.chars())));
        } else if word.chars().nth(1).is_some() && tells(word) {
            let word = word.to_lowercase();
            let stem = ENDINGS.iter().find_map(|ending| word.strip_suffix(ending).filter(|stem| stem.len() > 2));
            terms.push(Term::of(stem.unwrap_or(&word).chars().take(STEM)));
        }
    }
    terms
}

pub fn pairs(terms: &[Term]) -> impl Iterator<Item = Term> {
    terms.windows(2).map(|pair| pair[0].then(pair[1]))
}

/// The terms of each line of `text`, and their pairs.
pub fn terms_and_pairs(text: &str) -> impl Iterator<Item = Term> {
    text.lines().map(terms).flat_map(|terms| pairs(&terms).chain(terms.iter().copied()).collect::<Vec<_>>())
}

/// Runs of letters, cut where the case or the script changes: `parseHTMLPage` is three.
fn words(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        rest = &rest[rest.find(is_letter)?..];
        let mut neighbours = rest.chars().zip(rest.char_indices().skip(1));
        let end = neighbours.find(|&(last, (at, c))| {
            let opens_a_word = || !last.is_uppercase() || rest[at + c.len_utf8()..].starts_with(char::is_lowercase);
            !is_letter(c) || is_cjk(c) != is_cjk(last) || c.is_uppercase() && opens_a_word()
        });
        let (word, after) = rest.split_at(end.map_or(rest.len(), |(_, (at, _))| at));
        rest = after;
        Some(word)
    })
}

/// What may be the ids of tasks in `text`, in lower case and with their positions: `T014`, `AUTH-2`, `3.1`, `#12`.
pub fn ids(text: &str) -> impl Iterator<Item = (usize, String)> {
    let is_part = |c: char| c.is_ascii_alphanumeric() || "#.-".contains(c);
    let runs = text.split_inclusive(move |c| !is_part(c)).scan(0, |at, run| {
        *at += run.len();
        Some((*at - run.len(), run))
    });
    runs.filter_map(|(at, run)| {
        // `03-01-PLAN.md` is the plan of task `03-01`, and `1.4a` a part of task 1.4.
        let digits_end = run.rfind(|c: char| c.is_ascii_digit())? + 1;
        let suffix = run[digits_end..].bytes().take_while(u8::is_ascii_alphabetic).count();
        let id = run[..digits_end + suffix].trim_start_matches(['.', '-']);
        let number = id.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let is_id =
            number.contains(['#', '.', '-']) || number.len() < id.len() && number.bytes().all(|c| c.is_ascii_digit());
        (is_id && suffix < 2).then(|| (at, id.to_ascii_lowercase()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prose_and_identifiers_give_the_same_terms() {
        for spelling in ["parseHTMLPage", "PARSE_HTML_PAGES", "Add the parsing of HTML pages"] {
            assert_eq!(terms(spelling), terms("parse html page"), "{spelling}");
        }
        assert_eq!(terms("烤箱温度").len(), 3);
    }

    #[test]
    fn ids_are_told_from_words_with_digits() {
        let found: Vec<String> = ids("T07, OVEN-2: 03-01-PLAN.md (#12), 1.4a. E2E i18n 404").map(|it| it.1).collect();
        assert_eq!(found, ["t07", "oven-2", "03-01", "#12", "1.4a"]);
    }

    #[test]
    fn any_text_has_terms_without_a_panic() {
        let mut random = fastrand::Rng::with_seed(4);
        let alphabet: Vec<char> = "aZ İß烤箱ー1#.-_\u{301}😀".chars().collect();
        for _ in 0..500 {
            let text: String = (0..12).filter_map(|_| random.choice(&alphabet)).collect();
            assert!(terms(&text).len() <= 12 && ids(&text).all(|(at, _)| text.is_char_boundary(at)), "{text}");
        }
    }
}
