//! Whether the wording of a step says that it cannot be taken yet.

use std::collections::HashSet;

use crate::text::words::waiting::{EMPTY, LEXICON, NEEDING, OUTSIDE, WAITING};
use crate::text::{Kind, Token, is_cjk, start_of};

const LONGEST_STEP: usize = 2048;
const MOST_WORDS_BEFORE_AN_OBJECT: usize = 3;

/// Whether `step` depends on something that the repository cannot show: access, an approval, another team.
pub fn waits_on_outside(step: &str) -> bool {
    let mut words = LEXICON.tokens(start_of(step, LONGEST_STEP));
    words.retain(|token| token.kind != Kind::Punct || token.is_mark(";；。"));
    let has_outside_object = |(at, verb): (usize, &Token)| {
        let is_in_clause = |token: &&Token| token.kind != Kind::Punct;
        let after = words[at + 1..].iter().take(MOST_WORDS_BEFORE_AN_OBJECT + 1).take_while(is_in_clause);
        // Japanese and Korean put the verb last.
        let before = words[..at].iter().rev().take(if verb.text.is_ascii() { 0 } else { 2 }).take_while(is_in_clause);
        verb.is(NEEDING) && after.chain(before).any(|token| token.is(OUTSIDE))
    };
    words.iter().any(|token| token.is(WAITING)) || words.iter().enumerate().any(has_outside_object)
}

/// Whether `blocker` lists `step` itself. A step that merely shares its subject may be what removes the blocker.
pub fn is_blocked_by(step: &str, blocker: &str) -> bool {
    let subject = blocker.split([':', '：', '—', '(', '（']).next().unwrap_or(blocker);
    let (step, subject, blocker) = (terms(step), terms(subject), terms(blocker));
    step.intersection(&blocker).count() * 5 > step.len() * 4 && (step.len() > 1 || step == subject)
}

/// The words of `text` that say something. Where words are not spaced, each pair of characters stands for one.
fn terms(text: &str) -> HashSet<String> {
    let text = start_of(text, LONGEST_STEP);
    let is_term = |token: &Token| !token.text.contains(is_cjk) && token.kind != Kind::Punct && !token.is(EMPTY);
    let words = LEXICON.tokens(text).into_iter().filter(is_term).map(|token| token.text.to_lowercase());
    let pairs = text.chars().zip(text.chars().skip(1)).filter(|&(first, second)| is_cjk(first) && is_cjk(second));
    words.chain(pairs.map(|(first, second)| String::from_iter([first, second]))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waiting_needs_someone_outside() {
        for step in ["Ship once the security team agrees", "Get access to the bucket", "等待运维审批", "承認待ち"]
        {
            assert!(waits_on_outside(step), "{step}");
        }
        for step in ["Fix the hang when waiting for the lock", "Add an approval page", "Log each access"] {
            assert!(!waits_on_outside(step), "{step}");
        }
    }

    #[test]
    fn a_step_that_clears_a_blocker_is_not_blocked() {
        assert!(is_blocked_by("Wire the bell", "Wire the bell: no cable until Monday"));
        assert!(is_blocked_by("接入支付回调", "接入支付回调：缺少商户号"));
        assert!(!is_blocked_by("Order a cable", "Wire the bell: no cable until Monday"));
        assert!(!is_blocked_by("Fix the flaky oven test", "The oven test is flaky"));
    }
}
