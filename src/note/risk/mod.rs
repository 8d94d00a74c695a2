//! Whether a step should be confirmed before anyone takes it: one line of text in, a kind of risk out.
//!
//! `words` tags the step with the lists of `data/words/*/risk.txt`. `pairs` says which verbs and objects make which
//! risk, and `candidates` finds each such reading and names its features. Their weights are in
//! `data/weights/risk.txt`. Nothing vetoes: a harmless word only counts against a reading.

mod candidates;
mod pairs;
#[cfg(test)]
mod tests;
mod words;

use crate::text::Weights;
use candidates::Candidate;

/// The kinds of step that the protocol stops at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Risk {
    Deletion,
    Migration,
    Permissions,
    Keys,
    PublicInterface,
    Irreversible,
}

static WEIGHTS: Weights = Weights::new(include_str!("../../../data/weights/risk.txt"));
const FIELD: &str = "risk";

/// The likeliest risk that `step` runs, if it is likely enough to be worth the question.
pub fn risk(step: &str) -> Option<Risk> {
    likeliest(step).filter(|&(score, _)| score >= WEIGHTS.of(FIELD, "MARGIN")).map(|(_, reading)| reading.risk)
}

/// The best reading of `step`, and its score. Of two that score alike, the first counts.
pub fn likeliest(step: &str) -> Option<(i32, Candidate)> {
    let scored = candidates::of(step).into_iter().map(|it| (WEIGHTS.sum(FIELD, &it.features), it));
    scored.rev().max_by_key(|&(score, _)| score)
}

/// What `examples/risk.rs` needs to score the gate and fit its weights.
pub mod tuning {
    pub use super::candidates::{Candidate, of as candidates};
    pub use super::{Risk, likeliest, risk};
}
