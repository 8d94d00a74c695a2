//! A change to a text file as digests of its old and new lines, which can be looked for in any later version.

use std::ops::Range;
use std::time::{Duration, Instant};

use bstr::ByteSlice;
use similar::{Algorithm, DiffOp};

use crate::digest;

/// Pins store these digests, so the way they are made is part of the note format.
const DIGEST_BITS: u32 = 40;
const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
const START_OF_FILE: u64 = 1;
const END_OF_FILE: u64 = 2;

/// New lines are looked for in pieces, so that one edited line does not hide the rest.
const PIECE_LINES: usize = 3;
const MOST_PIECES: usize = 6;
/// Fewer bytes than this, such as a closing brace, could be anywhere by chance.
const TELLING_BYTES: usize = 12;
/// Only two huge and unrelated files reach this; they then count as one hunk.
const LONGEST_DIFF: Duration = Duration::from_secs(1);

/// A stretch of old lines, and the new ones in its place.
pub type Edit = (Range<usize>, Range<usize>);

/// The digests of a file's lines between two end marks. Blank lines and line endings are left out.
pub struct Lines {
    digests: Vec<u64>,
    lengths: Vec<usize>,
    bytes: Vec<u8>,
    /// `sums[n]` combines the first `n` digests, so that any run's digest takes one step.
    sums: Vec<u64>,
}

impl Lines {
    pub fn of(bytes: &[u8]) -> Lines {
        let lines = || filled_lines(bytes);
        let digests: Vec<u64> =
            [START_OF_FILE].into_iter().chain(lines().map(digest::short)).chain([END_OF_FILE]).collect();
        let lengths = [0].into_iter().chain(lines().map(|line| line.trim_ascii().len())).chain([0]).collect();
        let mut sums = vec![0_u64];
        for (index, digest) in digests.iter().enumerate() {
            sums.push(sums[index].wrapping_add(*digest).wrapping_mul(MULTIPLIER));
        }
        Lines { digests, lengths, bytes: bytes.to_vec(), sums }
    }

    /// The digest of each run of `length` lines, in order.
    fn runs(&self, length: usize) -> impl Iterator<Item = u64> {
        let shift = MULTIPLIER.wrapping_pow(length as u32);
        let ends = self.sums.iter().skip(length);
        self.sums
            .iter()
            .zip(ends)
            .map(move |(start, end)| end.wrapping_sub(start.wrapping_mul(shift)) >> (64 - DIGEST_BITS))
    }

    fn count(&self, length: usize, digest: u64) -> usize {
        self.runs(length).filter(|&run| run == digest).count()
    }

    /// The stretches that differ, as this file's lines and `later`'s.
    pub fn edits(&self, later: &Lines) -> Vec<Edit> {
        let deadline = Some(Instant::now() + LONGEST_DIFF);
        let steps = similar::capture_diff_slices_deadline(Algorithm::Patience, &self.digests, &later.digests, deadline);
        let changed = steps.iter().filter(|step| !matches!(step, DiffOp::Equal { .. }));
        changed.map(|step| (step.old_range(), step.new_range())).collect()
    }

    /// Numbered as the digests are.
    pub(super) fn texts(&self) -> impl Iterator<Item = &[u8]> {
        [&b""[..]].into_iter().chain(filled_lines(&self.bytes))
    }
}

fn filled_lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.lines().map(<[u8]>::trim_ascii_end).filter(|line| !line.is_empty())
}

/// A run of lines to look for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Probe {
    pub length: usize,
    pub digest: u64,
    /// How often the other side of the change has the same run. Only more than that is evidence.
    pub baseline: usize,
}

impl Probe {
    fn exact(lines: &Lines, run: Range<usize>, other_side: &Lines) -> Option<Probe> {
        let (length, digest) = (run.len(), lines.runs(run.len()).nth(run.start)?);
        let baseline = other_side.count(length, digest);
        (length > 0 && lines.count(length, digest) > baseline).then_some(Probe { length, digest, baseline })
    }

    /// Takes in the line above if the run alone says too little.
    fn telling(lines: &Lines, run: Range<usize>, other_side: &Lines) -> Option<Probe> {
        let bytes: usize = lines.lengths.get(run.clone()).filter(|lengths| !lengths.is_empty())?.iter().sum();
        let alone =
            Probe::exact(lines, run.clone(), other_side).filter(|probe| probe.baseline == 0 && bytes >= TELLING_BYTES);
        alone.or_else(|| Probe::exact(lines, run.start.saturating_sub(1)..run.end, other_side))
    }

    pub fn find(&self, lines: &Lines) -> Option<Range<usize>> {
        let starts = lines.runs(self.length).enumerate().filter(|&(_, run)| run == self.digest);
        starts.map(|(start, _)| start..start + self.length).nth(self.baseline)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hunk {
    /// Pieces of the new lines; none for a deletion.
    pub new: Vec<Probe>,
    /// The old lines by themselves, and between their neighbours. Either one shows that the change is undone.
    pub old: Vec<Probe>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    /// This share of the new lines is there; the rest was edited.
    Held(f32),
    Undone,
}

impl Hunk {
    /// At most `most` hunks, taken evenly from the whole change.
    pub fn all(old: &Lines, new: &Lines, most: usize) -> Vec<Hunk> {
        let hunk = |(before, after): (Range<usize>, Range<usize>)| {
            let pieces = after.clone().step_by(PIECE_LINES).map(|start| start..after.end.min(start + PIECE_LINES));
            let in_context = before.start.saturating_sub(1)..before.end + 1;
            Hunk {
                new: spread(pieces.collect(), MOST_PIECES)
                    .filter_map(|piece| Probe::telling(new, piece, old))
                    .collect(),
                old: Probe::telling(old, before, new).into_iter().chain(Probe::exact(old, in_context, new)).collect(),
            }
        };
        spread(old.edits(new), most).map(hunk).filter(|hunk| *hunk != Hunk::default()).collect()
    }

    pub fn share_in(&self, lines: &Lines) -> f32 {
        self.new.iter().filter(|piece| piece.find(lines).is_some()).count() as f32 / self.new.len().max(1) as f32
    }

    pub fn state_in(&self, lines: &Lines) -> State {
        match self.share_in(lines) {
            0.0 if self.old.iter().any(|probe| probe.find(lines).is_some()) => State::Undone,
            _ if self.new.is_empty() => State::Held(1.0),
            share => State::Held(share),
        }
    }
}

/// At most `most` of the items, evenly spaced.
pub fn spread<T>(items: Vec<T>, most: usize) -> impl Iterator<Item = T> {
    let count = items.len();
    let chosen = move |index: usize| count <= most || index * most % count < most;
    items.into_iter().enumerate().filter(move |(index, _)| chosen(*index)).map(|(_, item)| item)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(words: &str) -> Lines {
        Lines::of(words.split(' ').map(|word| format!("a line that says {word}\n")).collect::<String>().as_bytes())
    }

    fn state(old: &str, new: &str, later: &str) -> State {
        Hunk::all(&lines(old), &lines(new), 9)[0].state_in(&lines(later))
    }

    #[test]
    fn added_lines_are_held_wherever_they_move() {
        assert_eq!(state("a b", "a x b", "x c a b"), State::Held(1.0));
        assert_eq!(state("a b", "a x b", "c a b"), State::Undone);
    }

    #[test]
    fn an_edit_is_not_an_undoing() {
        assert_eq!(state("a o b", "a x b", "a y b"), State::Held(0.0));
        assert_eq!(state("a o b", "a x b", "c o d"), State::Undone);
    }

    #[test]
    fn a_deletion_is_held_until_the_lines_return() {
        assert_eq!(state("a o b", "a b", "a c b"), State::Held(1.0));
        assert_eq!(state("a o b", "a b", "a c o b"), State::Undone);
    }

    #[test]
    fn a_line_that_was_there_already_proves_nothing() {
        assert_eq!(state("x a b", "x a x b", "x a b c"), State::Undone);
    }

    #[test]
    fn a_change_is_held_in_its_new_file_and_never_in_its_old_one() {
        let mut random = fastrand::Rng::with_seed(3);
        let mut file =
            || lines(&(0..random.usize(1..14)).map(|_| random.u8(..5).to_string()).collect::<Vec<_>>().join(" "));
        for _ in 0..2000 {
            let (old, new) = (file(), file());
            for hunk in Hunk::all(&old, &new, 9) {
                assert_eq!(hunk.state_in(&new), State::Held(1.0));
                assert!(matches!(hunk.state_in(&old), State::Undone | State::Held(0.0)));
            }
        }
    }
}
