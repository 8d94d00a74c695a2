//! A change to a text file as pieces of its new lines and probes for its old ones, to look for in any version.

use std::ops::Range;

use super::diff::{self, Edit, overlap};
use super::text::{Probe, Text, Token};

const MOST_HUNKS: usize = 32;
/// The pieces that a file's hunks share, and the fewest that each may keep.
const MOST_PIECES: usize = 32;
const FEWEST_PIECES: usize = 3;
const MOST_OLD_LINES: usize = 3;
/// A longer line is several pieces, so that a paragraph or a minified file is not all or nothing.
const LONGEST_PIECE: usize = 40;
/// The tokens before and after a run that are taken in, step by step, until it cannot be mistaken.
const MARGINS: [(usize, usize); 5] = [(0, 0), (2, 0), (6, 0), (6, 6), (16, 16)];

/// One line that a change wrote.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    pub probe: Probe,
    /// The line itself, within what the probe finds.
    pub line: Range<usize>,
    /// The tokens that the change brought to the line.
    pub own: Vec<Token>,
}

impl Piece {
    pub fn at(text: &Text, line: &Range<usize>, own: Vec<Token>) -> Piece {
        let (probe, run) = unmistakable(text, line, None);
        Piece { probe, line: line.start - run.start..line.end - run.start, own }
    }

    /// A pin tells nothing but its probe.
    pub fn pinned(probe: Probe) -> Piece {
        Piece { probe, line: 0..probe.length, own: Vec::new() }
    }

    pub fn line_in(&self, text: &Text) -> Option<Range<usize>> {
        text.find(&self.probe).map(|run| run.start + self.line.start..run.start + self.line.end)
    }
}

/// A probe for `run` that `text` satisfies only through it, and the other side of the change, if possible, not at all.
fn unmistakable(text: &Text, run: &Range<usize>, other_side: Option<&Text>) -> (Probe, Range<usize>) {
    let mut last = (text.probe(run), run.clone());
    for margins in MARGINS.into_iter().skip(usize::from(!text.is_telling(run))) {
        let wider = text.widen(run, margins);
        let probe = text.probe(&wider);
        let baseline = text.count(&probe).saturating_sub(1).max(other_side.map_or(0, |other| other.count(&probe)));
        last = (Probe { baseline, ..probe }, wider);
        if baseline == 0 {
            break;
        }
    }
    last
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hunk {
    /// None for a deletion.
    pub new: Vec<Piece>,
    /// Old lines, then the old tokens between their neighbours. Any of them shows that the change is undone.
    pub old: Vec<Probe>,
}

impl Hunk {
    /// The hunks of a change; of a large one, an even sample.
    pub fn all(old: &Text, new: &Text) -> Vec<Hunk> {
        let edits = diff::edits(&old.tokens, &new.tokens);
        let line = |token: usize| new.line_indexes(&(token..token + 1)).start;
        let groups: Vec<&[Edit]> = edits.chunk_by(|(_, a), (_, b)| line(b.start) <= line(a.end) + 1).collect();
        let most_pieces = FEWEST_PIECES.max(MOST_PIECES / groups.len().max(1));
        let hunks = spread(groups, MOST_HUNKS).map(|edits| Hunk::of(old, new, edits, most_pieces));
        hunks.filter(|hunk| *hunk != Hunk::default()).collect()
    }

    fn of(old: &Text, new: &Text, edits: &[Edit], most_pieces: usize) -> Hunk {
        let piece = |line: Range<usize>| {
            let own = edits.iter().flat_map(|(_, after)| new.run(&overlap(after, &line))).copied().collect();
            let (probe, run) = unmistakable(new, &line, Some(old));
            Piece { probe, line: line.start - run.start..line.end - run.start, own }
        };
        let written = lines_lacking_in(old, new, edits.iter().map(|(_, after)| after), most_pieces);
        let removed = lines_lacking_in(new, old, edits.iter().map(|(before, _)| before), MOST_OLD_LINES);
        let whole =
            edits.first().zip(edits.last()).map(|(first, last)| old.widen(&(first.0.start..last.0.end), (2, 2)));
        let probes = removed.into_iter().chain(whole).map(|run| unmistakable(old, &run, Some(new)).0);
        Hunk {
            new: written.into_iter().map(piece).filter(|piece| new.find(&piece.probe).is_some()).collect(),
            old: probes.filter(|probe| old.find(probe).is_some()).collect(),
        }
    }
}

/// The lines of `text` that `runs` touch and `other` has less often. A diff may also touch their neighbours.
fn lines_lacking_in<'a>(
    other: &Text,
    text: &Text,
    runs: impl Iterator<Item = &'a Range<usize>>,
    most: usize,
) -> Vec<Range<usize>> {
    let mut parts = Vec::new();
    for run in runs {
        parts.extend(text.lines_of(run).flat_map(in_pieces).filter(|part| !overlap(part, run).is_empty()));
    }
    parts.dedup();
    let (telling, short): (Vec<_>, Vec<_>) = parts.into_iter().partition(|part| text.is_telling(part));
    let is_lacking = |part: &Range<usize>| other.count(&text.probe(part)) < text.count(&text.probe(part));
    let lacking = |parts| spread(parts, most + 1).filter(is_lacking).take(most).collect::<Vec<_>>();
    Some(lacking(telling)).filter(|parts| !parts.is_empty()).unwrap_or_else(|| lacking(short))
}

pub fn in_pieces(line: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    line.clone().step_by(LONGEST_PIECE).map(move |start| start..line.end.min(start + LONGEST_PIECE))
}

/// At most `most` of the items, evenly spaced.
pub fn spread<T>(items: Vec<T>, most: usize) -> impl Iterator<Item = T> {
    let count = items.len();
    let chosen = move |index: usize| count <= most || index * most % count < most;
    items.into_iter().enumerate().filter(move |(index, _)| chosen(*index)).map(|(_, item)| item)
}

#[cfg(test)]
mod tests {
    use super::super::text::Grain;
    use super::*;

    fn text(words: &str) -> Text {
        let lines: String = words.split(' ').map(|word| format!("a line that says {word}\n")).collect();
        Text::of(b"a", lines.as_bytes(), Grain::Words)
    }

    /// Whether a later version has the new lines of a change, and whether it has the old ones.
    fn found(old: &str, new: &str, later: &str) -> (bool, bool) {
        let (hunk, later) = (Hunk::all(&text(old), &text(new)).remove(0), text(later));
        let has = |probe| later.find(probe).is_some();
        (hunk.new.iter().any(|piece| has(&piece.probe)), hunk.old.iter().any(has))
    }

    #[test]
    fn added_lines_are_found_wherever_they_move() {
        assert!(found("a b", "a x b", "x c a b").0);
        assert_eq!(found("a b", "a x b", "c a b"), (false, true));
    }

    #[test]
    fn an_edit_does_not_bring_the_old_lines_back() {
        assert_eq!(found("a o b", "a x b", "a y b"), (false, false));
        assert_eq!(found("a o b", "a x b", "c o d"), (false, true));
        assert_eq!(found("a o b", "a b", "a c b"), (false, false));
        assert_eq!(found("a o b", "a b", "a c o b"), (false, true));
    }

    #[test]
    fn a_line_that_was_there_already_proves_nothing() {
        assert!(!found("x a b", "x a x b", "x a b c").0);
    }

    #[test]
    fn each_side_of_a_change_has_its_own_probes_and_none_of_the_other() {
        let mut random = fastrand::Rng::with_seed(3);
        let mut file =
            || text(&(0..random.usize(1..14)).map(|_| random.u8(..5).to_string()).collect::<Vec<_>>().join(" "));
        for _ in 0..500 {
            let (old, new) = (file(), file());
            for hunk in Hunk::all(&old, &new) {
                assert!(hunk.new.iter().all(|piece| piece.line_in(&new).is_some() && piece.line_in(&old).is_none()));
                assert!(hunk.old.iter().all(|probe| old.find(probe).is_some() && new.find(probe).is_none()));
            }
        }
    }
}
