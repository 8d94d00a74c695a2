//! Whether two lines of prose name the same task. Unlike in `text::terms`, numbers count: "M1" is not "M2".

use crate::arrange::distinct;
use crate::text::words::note::{FUNCTION_WORD, LEXICON};
use crate::text::{is_cjk, is_wordy, start_of};

/// Whether `blocker` lists `step` itself. A step that merely shares its subject may be what removes the blocker.
pub fn is_blocked_by(step: &str, blocker: &str) -> bool {
    let subject = blocker.split([':', '：', '—', '(', '（']).next().unwrap_or(blocker);
    let (step, subject, blocker) = (terms(step), terms(subject), terms(blocker));
    shared_terms(&step, &blocker) * 5 > step.len() * 4 && (step.len() > 1 || step == subject)
}

/// How alike `wanted` and `text` are, from 1 to 200; 0 if they are about different things.
pub fn likeness(wanted: &[String], text: &str) -> usize {
    let offered = terms(text);
    let shared = shared_terms(wanted, &offered);
    let numbered = |terms: &[String]| {
        terms.iter().filter(|term| term.contains(|c: char| c.is_ascii_digit())).cloned().collect::<Vec<_>>()
    };
    let (ours, theirs) = (numbered(wanted), numbered(&offered));
    let same_numbers = shared_terms(&ours, &theirs) == ours.len().min(theirs.len());
    let same_id = same_numbers && ours.iter().any(|id| id.contains(char::is_alphabetic) && theirs.contains(id));
    let same_words = shared * 4 >= wanted.len() * 3 || shared > 1 && shared == offered.len();
    if shared == 0 || !same_numbers || !(same_id || same_words) {
        return 0;
    }
    (100 * shared / wanted.len() + 100 * shared / offered.len()).max(1)
}

/// The words of `text` that can tell two tasks apart, sorted. CJK text gives its pairs of characters.
pub fn terms(text: &str) -> Vec<String> {
    let text = start_of(text, 1024).to_lowercase();
    let words = text.split(|c| !is_wordy(c) || is_cjk(c));
    let pairs = text.chars().zip(text.chars().skip(1)).filter(|&(a, b)| is_cjk(a) && is_cjk(b));
    let terms = words
        .filter(|word| !word.is_empty() && !LEXICON.whole(word).has(FUNCTION_WORD))
        .map(|word| word.strip_suffix('s').filter(|stem| stem.len() > 2).unwrap_or(word).to_owned())
        .chain(pairs.map(|(a, b)| String::from_iter([a, b])));
    distinct(terms)
}

fn shared_terms(a: &[String], b: &[String]) -> usize {
    a.iter().filter(|term| b.binary_search(term).is_ok()).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_that_clears_a_blocker_is_not_blocked() {
        assert!(is_blocked_by("Wire the bell", "Wire the bell: no cable until Monday"));
        assert!(is_blocked_by("接入支付回调", "接入支付回调：缺少商户号"));
        assert!(!is_blocked_by("Order a cable", "Wire the bell: no cable until Monday"));
        assert!(!is_blocked_by("Fix the flaky oven test", "The oven test is flaky"));
    }
}
