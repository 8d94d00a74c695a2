//! Whether the wording of a step says that it cannot be taken yet.

use crate::text::words::waiting::{LEXICON, NEEDING, OUTSIDE, WAITING};
use crate::text::{Kind, Token, start_of};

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
}
