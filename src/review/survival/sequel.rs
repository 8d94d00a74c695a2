//! Tells by their words whether the lines that took the place of others are an edit of them.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::hunk::{Edit, Lines};

/// An edit with more pairs of old and new lines than this is not compared line by line.
const MOST_COMPARISONS: usize = 10_000;
/// A word on this many lines beyond the run, such as `return`, says nothing about the run.
const COMMON: usize = 2;

/// What became of a run of lines, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sequel {
    Edited,
    /// What stands there now has only common words of it.
    Doubtful,
    /// What stands there now is unrelated.
    Replaced,
    /// Nothing took its place.
    Cut,
}

/// Numbers are left out, since changing one is the commonest edit. Beyond ASCII, each character is a word.
type Words<'a> = HashSet<&'a [u8]>;

fn words(line: &[u8]) -> Words<'_> {
    let ascii = line.split(|byte| !byte.is_ascii_alphabetic()).filter(|word| !word.is_empty());
    let characters = line.chunk_by(|_, next| next & 0xC0 == 0x80).filter(|character| character.len() > 1);
    ascii.chain(characters).collect()
}

fn likeness(one: &Words, other: &Words) -> usize {
    (one.intersection(other).count() * 100).checked_div(one.union(other).count()).unwrap_or(100)
}

impl Lines {
    /// The sequel of `run` in `later`, to which `edits` lead.
    pub fn sequel(&self, run: &Range<usize>, later: &Lines, edits: &[Edit]) -> Sequel {
        let Some((old, new)) = edits.iter().find(|(old, _)| old.start <= run.start && run.end <= old.end) else {
            return Sequel::Edited;
        };
        if new.is_empty() {
            return Sequel::Cut;
        }
        let before: Vec<Words> = self.texts().map(words).collect();
        let mut after: Vec<Words> = later.texts().skip(new.start).take(new.len()).map(words).collect();
        let best = |line: &Words, of_the_run: bool| {
            let candidates = old.clone().filter(|index| run.contains(index) == of_the_run);
            candidates.filter_map(|index| Some(likeness(line, before.get(index)?))).max()
        };
        if old.len().saturating_mul(new.len()) <= MOST_COMPARISONS {
            // The edit may also cover the run's neighbours, and the lines that are more like those are theirs.
            after.retain(|line| best(line, false) < Some(50) || best(line, true) >= best(line, false));
            if after.is_empty() {
                return Sequel::Cut;
            }
            if after.iter().any(|line| best(line, true) > Some(50)) {
                return Sequel::Edited;
            }
        }

        let mut elsewhere = HashMap::<&[u8], usize>::new();
        for (_, line) in before.iter().enumerate().filter(|(index, _)| !run.contains(index)) {
            line.iter().for_each(|word| *elsewhere.entry(word).or_default() += 1);
        }
        let own: Words = before.get(run.clone()).unwrap_or_default().iter().flatten().copied().collect();
        let remaining: Words = after.iter().flatten().copied().filter(|word| own.contains(word)).collect();
        let telling = |words: &Words| words.iter().filter(|&word| elsewhere.get(word) < Some(&COMMON)).count();
        if own.is_empty() || (telling(&remaining) > 0 && telling(&remaining) * 3 >= telling(&own)) {
            Sequel::Edited
        } else if remaining.len() * 3 >= own.len() {
            Sequel::Doubtful
        } else {
            Sequel::Replaced
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What becomes of the last line of a small file.
    fn sequel(last: &str, ending: &str) -> Sequel {
        let file = |end: &str| Lines::of(format!("def open(): return 1\ndef pay(): return 2\n{end}").as_bytes());
        let (before, after) = (file(&format!("def close(): return 3\n{last}")), file(ending));
        before.sequel(&(4..5), &after, &before.edits(&after))
    }

    #[test]
    fn lines_are_told_from_what_took_their_place() {
        for (last, now, expected) in [
            ("def tax(): return 19", "def tax(): return 21", Sequel::Edited),
            ("def tax(): return 19", "def tax(rate, total):\n  yield rate * total", Sequel::Edited),
            ("LIMIT = 30", "LIMIT = 60", Sequel::Edited),
            ("折扣按总价计算", "折扣按小计计算", Sequel::Edited),
            ("def tax(): return 19", "def ship(): return 5", Sequel::Doubtful),
            ("def tax(): return 19", "import os", Sequel::Replaced),
            ("def tax(): return 19", "", Sequel::Cut),
        ] {
            assert_eq!(sequel(last, &format!("def close(): return 3\n{now}")), expected, "{now}");
        }
    }

    #[test]
    fn an_edited_neighbour_is_no_replacement() {
        assert_eq!(sequel("def tax(): return 19", "def close(): return 4"), Sequel::Cut);
    }
}
