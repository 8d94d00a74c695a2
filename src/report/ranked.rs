//! The lines below the brief's first five, which compete for the room that is left.

use crate::arrange::Arrange;

/// What a detail is about. They are shown in this order, and the last ones are the first to give way.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// Steps that were passed over, and doubts about the one that was chosen.
    Step,
    /// What the note says that no longer holds.
    Stale,
    Blockers,
    /// What the checkpoints show.
    Session,
    /// What happened after the note was written.
    Since,
    Source,
    OtherNotes,
    /// The note's warnings, open questions and "do not" lines.
    Caution,
    Background,
}

#[derive(Default)]
pub struct Details(Vec<(Rank, String, String)>);

impl Details {
    pub fn add(&mut self, rank: Rank, label: String, value: String) {
        self.0.push((rank, label, value));
    }

    /// The labels and values that fit. Every label gets one line before any gets a second.
    pub fn fit(mut self, room: usize) -> Vec<(String, String)> {
        self.0.arrange_by_key(|(rank, ..)| *rank);
        let repeats = |at: usize| self.0[..at].iter().filter(|(_, label, _)| *label == self.0[at].1).count();
        let mut chosen: Vec<usize> = (0..self.0.len()).collect();
        chosen.arrange_by_key(|&at| (self.0[at].0 == Rank::Background, repeats(at)));
        chosen.truncate(room);
        let lines = self.0.into_iter().enumerate().filter(|(at, _)| chosen.contains(at));
        lines.map(|(_, (_, label, value))| (label, value)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repeated_label_gives_way_to_a_warning_but_not_to_background() {
        let mut details = Details::default();
        for (rank, label) in [(Rank::Background, "c"), (Rank::Caution, "b")] {
            details.add(rank, label.to_owned(), String::new());
        }
        for _ in 0..3 {
            details.add(Rank::Stale, "a".to_owned(), String::new());
        }
        let labels: Vec<String> = details.fit(3).into_iter().map(|(label, _)| label).collect();
        assert_eq!(labels, ["a", "a", "b"]);
    }
}
