//! What a claim says that no file can show: that checks pass, or that work was pushed, merged or released.

use super::verb::ends_clause;
use crate::text::words::mentions::{
    CHECK, CHECK_TEST, LEXICON, NEGATION, SAID_DEPLOYED, SAID_MERGED, SAID_PASSED, SAID_PUSHED, SAID_RELEASED,
};
use crate::text::{Kind, Token, tokens, trunk_names};

/// "Not yet fully merged" has its negation this far back.
const MOST_TOKENS_AFTER_A_NEGATION: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assertion {
    ChecksPass,
    Pushed,
    Merged,
    Released,
    /// To a server or a registry, of which git knows nothing.
    Deployed,
}

/// Each once, in order.
pub fn assertions(claim: &str) -> Vec<Assertion> {
    let mut found = Vec::new();
    for clause in LEXICON.tokens(claim).split(ends_clause) {
        for assertion in (0..clause.len()).filter_map(|at| assertion_at(clause, at)) {
            if !found.contains(&assertion) {
                found.push(assertion);
            }
        }
    }
    found
}

fn assertion_at(clause: &[Token], at: usize) -> Option<Assertion> {
    let (before, token) = (&clause[..at], &clause[at]);
    // A function passes its arguments too, so there must be something that can be run.
    let has_subject = || {
        let takes_an_object = clause.get(at + 1).is_some_and(|next| next.kind == Kind::Code);
        let follows_a_name = before.last().is_some_and(|last| !matches!(last.kind, Kind::Word));
        before.iter().chain(&clause[at..]).take(200).any(|token| token.is(CHECK | CHECK_TEST))
            || follows_a_name && !takes_an_object
    };
    let assertion = match () {
        () if token.is(SAID_PASSED) && has_subject() => Assertion::ChecksPass,
        () if token.is(SAID_PUSHED) => Assertion::Pushed,
        () if token.is(SAID_MERGED) => Assertion::Merged,
        () if token.is(SAID_RELEASED) => Assertion::Released,
        () if token.is(SAID_DEPLOYED) => Assertion::Deployed,
        () => return None,
    };
    let mut nearby =
        before.iter().rev().take(MOST_TOKENS_AFTER_A_NEGATION).take_while(|token| token.kind == Kind::Word);
    (!nearby.any(|token| token.is(NEGATION))).then_some(assertion)
}

/// Whether `command` runs tests, by its words.
pub fn is_test_command(command: &str) -> bool {
    command.split(|c: char| !c.is_alphanumeric()).any(|word| LEXICON.whole(word).has(CHECK_TEST))
}

/// The last trunk that `claim` names, even as a plain word: "merged to main".
pub fn named_trunk(claim: &str) -> Option<&'static str> {
    tokens(claim)
        .iter()
        .rev()
        .find_map(|token| trunk_names().find(|&trunk| token.text.rsplit('/').next() == Some(trunk)))
}
