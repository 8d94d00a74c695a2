//! String helpers that know neither Markdown nor any language's words.

pub use crate::text::{
    end_of, is_branch_name, is_cjk, is_commit_id, is_letter, is_wordy, lines_inclusive, one_line, start_of,
    with_line_feeds,
};

/// The form in which text meets the vocabulary: lower case, no emphasis, `_` and `-` as spaces.
pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '*' | '`' => {}
            '_' | '-' | ' ' | '\t' | '\u{a0}' | '\u{3000}' => {
                if !folded.is_empty() && !folded.ends_with(' ') {
                    folded.push(' ');
                }
            }
            '’' => folded.push('\''),
            _ => folded.push(c.to_ascii_lowercase()),
        }
    }
    folded.truncate(folded.trim_end().len());
    folded
}

/// Roughly how many words `text` has. Two CJK characters make one; numbers and labels such as `P0` make none.
pub fn word_count(text: &str) -> usize {
    let (mut words, mut cjk, mut letters) = (0, 0_usize, 0);
    for c in text.chars() {
        if is_cjk(c) {
            (cjk, letters) = (cjk + 1, 0);
        } else if is_letter(c) {
            letters += 1;
            words += usize::from(letters == 2);
        } else if !c.is_ascii_digit() {
            letters = 0;
        }
    }
    words + cjk.div_ceil(2)
}

/// `text` from its first letter or digit to its last.
pub fn trim_symbols(text: &str) -> &str {
    text.trim_matches(|c| !is_wordy(c))
}

/// Whether `word` mixes letters and digits, as `M2` does.
pub fn is_id(word: &str) -> bool {
    word.contains(|c: char| c.is_ascii_digit()) && word.contains(|c: char| c.is_ascii_alphabetic())
}

/// The words of `text` that can tell two sentences apart, sorted. CJK text gives its pairs of characters.
pub fn terms(text: &str) -> Vec<String> {
    let folded = fold(start_of(text, 1024));
    let words = folded.split(|c| !is_wordy(c) || is_cjk(c)).filter(|word| !word.is_empty());
    let pairs = folded.chars().zip(folded.chars().skip(1)).filter(|&(a, b)| is_cjk(a) && is_cjk(b));
    let mut terms: Vec<String> = words
        .filter(|word| !super::vocabulary::is_function_word(word))
        .map(|word| word.strip_suffix('s').filter(|stem| stem.len() > 2).unwrap_or(word).to_owned())
        .chain(pairs.map(|(a, b)| String::from_iter([a, b])))
        .collect();
    terms.sort_unstable();
    terms.dedup();
    terms
}

/// How many terms two results of [`terms`] have in common.
pub fn shared_terms(a: &[String], b: &[String]) -> usize {
    a.iter().filter(|term| b.binary_search(term).is_ok()).count()
}
