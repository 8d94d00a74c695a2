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

fn weight(feature: &str) -> i32 {
    WEIGHTS.of("risk", feature)
}

/// The likeliest risk that `step` runs. A score of zero is a doubt, and a doubt is worth the question.
pub fn risk(step: &str) -> Option<Risk> {
    let scored = candidates::of(step).into_iter().map(|it| (it.features.into_iter().map(weight).sum::<i32>(), it.risk));
    // Of two that score alike, the first counts.
    scored.rev().max_by_key(|&(score, _)| score).filter(|&(score, _)| score >= 0).map(|(_, risk)| risk)
}

/// What `examples/risk.rs` needs to score the gate and fit its weights.
pub mod tuning {
    pub use super::candidates::{Candidate, of as candidates};
    pub use super::{Risk, risk};
}
