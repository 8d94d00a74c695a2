//! How every field chooses: candidates have named features, and each feature has a weight in `data/weights/note.txt`.

use crate::note::outline::{Age, Node, Outline};
use crate::text::{Weights, features};

static WEIGHTS: Weights = Weights::new(include_str!("../../../data/weights/note.txt"));

/// One possible answer.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub line: usize,
    /// The branch or commit. Other fields take their text from the node once it is chosen.
    pub value: String,
    pub features: Vec<&'static str>,
    /// Candidates of one group do not count as rivals.
    pub group: usize,
    pub(super) node: usize,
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
        Candidate { line: node.block.line, value: String::new(), features, group: 0, node: node.index }
    }

    /// Above zero, it is likelier than that the note states nothing.
    pub fn score(&self, field: &str) -> i32 {
        WEIGHTS.sum(field, &self.features)
    }
}

/// The best of some candidates.
pub struct Choice<'a> {
    pub best: &'a Candidate,
    pub score: i32,
    /// How far it scores above zero, and above the best of any other group.
    pub lead: i32,
    /// Its lead is at least the field's margin.
    pub is_sure: bool,
}

/// Chooses by `score`. Of two that score alike, the first counts.
pub fn choose_by<'a>(
    field: &str,
    candidates: &'a [Candidate],
    score: impl Fn(&Candidate) -> i32,
) -> Option<Choice<'a>> {
    let scored: Vec<_> = candidates.iter().map(|candidate| (score(candidate), candidate)).collect();
    let &(score, best) = scored.iter().rev().max_by_key(|(score, _)| *score)?;
    let rival = scored.iter().filter(|(_, other)| other.group != best.group).map(|(score, _)| *score).max();
    let lead = score - rival.unwrap_or(0).max(0);
    Some(Choice { best, score, lead, is_sure: lead >= WEIGHTS.of(field, "MARGIN").max(1) })
}

pub(super) fn choose<'a>(field: &str, candidates: &'a [Candidate]) -> Option<Choice<'a>> {
    choose_by(field, candidates, |candidate| candidate.score(field))
}

/// The best candidate, if the choice is sure.
pub(super) fn sure<'a>(field: &str, candidates: &'a [Candidate]) -> Option<&'a Candidate> {
    choose(field, candidates).filter(|choice| choice.is_sure).map(|choice| choice.best)
}
