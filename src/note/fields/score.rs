//! How every field chooses: candidates have named features, and each feature has a weight in `data/weights/note.txt`.
//!
//! The scores are log-odds against "the note states none", so they give each answer a probability.

use crate::note::outline::{Age, Node, Outline};
use crate::text::terms::Term;
use crate::text::{Weights, features};

static WEIGHTS: Weights = Weights::new(include_str!("../../../data/weights/note.txt"));

/// Four points are one unit of log-odds. With `exp`, every hook would have to load the C maths library.
const ODDS_OF_A_POINT: f64 = 1.284_025_416_687_741_4;
/// Candidates so many lines apart, such as a heading and its first item, give the same answer.
const NEARBY: usize = 2;

/// One possible answer.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub line: usize,
    /// The branch or commit. Other fields take their text from the node once it is chosen.
    pub value: String,
    pub features: Vec<&'static str>,
    /// The node that holds it, where a field has sections.
    pub section: usize,
    pub(super) node: usize,
    /// The words that a step starts with.
    pub(super) gist: Vec<Term>,
}

impl Candidate {
    /// Adds the features of `node`'s place in the note, which every field has.
    pub(super) fn new(outline: &Outline, node: &Node, own: impl Iterator<Item = &'static str>) -> Candidate {
        let place = features! {
            "any" => true,
            "near_top" => node.index < 12,
            "near_end" => node.index >= 12 && node.index * 5 >= outline.nodes.len() * 4,
            "newest_entry" => node.age == Age::Newest,
            "after_last_entry" => node.age == Age::Trailing,
            "old_entry" => node.age == Age::Old,
        };
        let features = place.chain(own).collect();
        Candidate {
            line: node.block.line,
            value: String::new(),
            features,
            section: 0,
            node: node.index,
            gist: Vec::new(),
        }
    }

    /// Above zero, it is likelier than that the note states nothing.
    pub fn score(&self, field: &str) -> i32 {
        WEIGHTS.sum(field, &self.features)
    }

    /// Notes often name their step twice, in a summary and in a list, and that is no reason for doubt.
    fn agrees_with(&self, other: &Candidate) -> bool {
        let shared = self.gist.iter().filter(|term| other.gist.contains(term)).count();
        let is_restated = shared >= 2 && 2 * shared >= self.gist.len().min(other.gist.len());
        let is_same_step = self.line.abs_diff(other.line) <= NEARBY || is_restated;
        self.value == other.value && (!self.value.is_empty() || is_same_step)
    }
}

/// The best of some candidates.
pub struct Choice<'a> {
    pub best: &'a Candidate,
    /// The probability, in percent, of it and of the candidates that agree with it.
    pub confidence: i32,
    /// It is likelier than that the note states nothing.
    pub beats_none: bool,
}

impl Choice<'_> {
    /// Whether it scores as much as `level` of the weights asks for `field`, whatever its rivals score.
    pub fn reaches(&self, field: &str, level: &str) -> bool {
        self.best.score(field) >= WEIGHTS.of(field, level)
    }

    /// The best of `candidates` that is another answer, from another section, and whether it scores nearly as much.
    pub fn rival<'c>(&self, field: &str, candidates: &'c [Candidate]) -> Option<(&'c Candidate, bool)> {
        let others = candidates.iter().filter(|it| it.section != self.best.section && !self.best.agrees_with(it));
        let (score, rival) = others.rev().map(|it| (it.score(field), it)).max_by_key(|&(score, _)| score)?;
        (score >= 0).then(|| (rival, self.best.score(field) - score <= WEIGHTS.of(field, "CLOSE")))
    }

    pub fn is_sure(&self, field: &str) -> bool {
        self.beats_none && self.confidence >= WEIGHTS.of(field, "SURE")
    }
}

/// Chooses by `score`. Of two that score alike, the first counts.
pub fn choose_by(candidates: &[Candidate], score: impl Fn(&Candidate) -> i32) -> Option<Choice<'_>> {
    let scored: Vec<_> = candidates.iter().map(|candidate| (score(candidate), candidate)).collect();
    let &(top, best) = scored.iter().rev().max_by_key(|(score, _)| *score)?;
    let odds = |score: i32| ODDS_OF_A_POINT.powi(score - top);
    let all: f64 = scored.iter().map(|&(score, _)| odds(score)).sum();
    let agreeing: f64 = scored.iter().filter(|(_, it)| best.agrees_with(it)).map(|&(score, _)| odds(score)).sum();
    Some(Choice { best, confidence: (100.0 * agreeing / (all + odds(0))) as i32, beats_none: agreeing > odds(0) })
}

pub(super) fn choose<'a>(field: &str, candidates: &'a [Candidate]) -> Option<Choice<'a>> {
    choose_by(candidates, |candidate| candidate.score(field))
}

/// The best candidate, if the choice is sure.
pub(super) fn sure<'a>(field: &str, candidates: &'a [Candidate]) -> Option<&'a Candidate> {
    choose(field, candidates).filter(|choice| choice.is_sure(field)).map(|choice| choice.best)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn candidate(line: usize, value: &str) -> Candidate {
        Candidate { line, value: value.into(), features: vec![], section: 0, node: 0, gist: vec![] }
    }

    fn confidence(answers: &[(usize, &str)], score: i32) -> i32 {
        let candidates: Vec<_> = answers.iter().map(|&(line, value)| candidate(line, value)).collect();
        choose_by(&candidates, |_| score).unwrap().confidence
    }

    #[test]
    fn candidates_that_agree_add_up_and_others_cast_doubt() {
        assert_eq!(confidence(&[(3, "")], 0), 50);
        assert_eq!(confidence(&[(3, ""), (5, "")], 40), 99);
        assert_eq!(confidence(&[(3, ""), (6, "")], 40), 49);
        assert_eq!(confidence(&[(3, "ovens"), (90, "ovens")], 40), 99);
        assert_eq!(confidence(&[(3, "ovens"), (3, "main")], 40), 49);
        assert_eq!(confidence(&[(3, "")], -5000), 0);
    }

    #[test]
    fn a_step_that_is_named_twice_casts_no_doubt_on_itself() {
        let step = |line, text| Candidate { gist: crate::text::terms::terms(text), ..candidate(line, "") };
        let beside = |text| choose_by(&[step(3, "Wire the brass bell"), step(40, text)], |_| 40).unwrap().confidence;
        assert_eq!((beside("Finish wiring the bell"), beside("Polish the brass door")), (99, 49));
    }
}
