//! What one commit did to a line that it did not leave as it was: kept, edited, replaced or cut.

use std::ops::Range;

use super::diff::{Edit, carry, edits, overlap};
use super::tally::State;
use super::text::{Grain, Probe, Text, Token};

/// An edit may drop one in this many of the words that tell a line from the others.
const SPARE_WORDS: usize = 5;

/// A line in the last version that has it.
pub struct Line<'a> {
    text: &'a Text,
    run: Range<usize>,
    pub probe: Probe,
    /// Of what the change brought to the line, what is rarest in the rest of the file: names if there are any.
    telling: Vec<Token>,
    is_distinctive: bool,
}

impl<'a> Line<'a> {
    pub fn new(text: &'a Text, run: Range<usize>, own: &[Token]) -> Line<'a> {
        let tokens = text.run(&run);
        let rank = |word: Token| (!word.is_name(), uses(&text.tokens, word) - uses(tokens, word));
        let ranked: Vec<_> = own.iter().filter(|word| tokens.contains(word)).map(|&word| (rank(word), word)).collect();
        let best = ranked.iter().map(|(rank, _)| *rank).min();
        let telling = ranked.iter().filter(|(rank, _)| Some(*rank) == best).map(|(_, word)| *word).collect();
        Line { text, probe: text.probe(&run), run, telling, is_distinctive: best == Some((false, 0)) }
    }

    /// Where the line is in the next version of its file, unchanged or edited; or else what became of it.
    pub fn in_place(&self, next: &Text, edits: &[Edit]) -> Result<Range<usize>, State> {
        let (tokens, place) = (self.text.run(&self.run), carry(&self.run, edits));
        let nearest = next.occurrences(&self.probe).min_by_key(|run| run.start.abs_diff(place.start));
        if let Some(run) =
            nearest.filter(|run| *run == place || next.count(&self.probe) >= self.text.count(&self.probe))
        {
            return Ok(run);
        }
        let touching = || edits.iter().filter(|(old, _)| !overlap(old, &self.run).is_empty());
        let removed: usize = touching().map(|(old, _)| old.len()).sum();
        let written: Vec<Token> = touching().flat_map(|(_, new)| next.run(new)).copied().collect();
        // Where a neighbour's number changed too, the diff shows that number in the line's place.
        if removed >= tokens.len() && !written.iter().any(|word| word.is_name()) {
            return Err(State::Undone);
        }
        let standing = next.run(&place);
        let is_alike = tokens.iter().filter(|word| standing.contains(word)).count() * 2 >= tokens.len();
        match self.is_told_by(standing) {
            _ if self.text.grain == Grain::Lines => Err(State::Doubtful),
            true if is_alike => Ok(self.narrowed(next, place)),
            false if written.is_empty() => Err(State::Undone),
            false if !is_alike && !self.telling.iter().any(|word| standing.contains(word)) => Err(State::Replaced),
            _ => Err(State::Doubtful),
        }
    }

    /// The lines of `place` that have the telling words. Lines inserted beside it must not stand for it later.
    fn narrowed(&self, next: &Text, place: Range<usize>) -> Range<usize> {
        let has_a_telling_word = |line: &Range<usize>| next.run(line).iter().any(|word| self.telling.contains(word));
        let mut lines = next.lines_of(&place).map(|line| overlap(&line, &place)).filter(has_a_telling_word);
        let first = lines.next().unwrap_or(place.clone());
        let kept = first.start..lines.last().map_or(first.end, |last| last.end);
        if kept.len() * 2 >= self.run.len() { kept } else { place }
    }

    fn is_told_by(&self, tokens: &[Token]) -> bool {
        let missing = self.telling.iter().filter(|word| !tokens.contains(word)).count();
        !self.telling.is_empty() && missing * SPARE_WORDS <= self.telling.len()
    }

    /// Where `text` has an edited copy of the line. Only a name that no other line had can lead to it.
    pub fn edited_copy(&self, text: &Text) -> Option<Range<usize>> {
        let (tokens, name) = (self.text.run(&self.run), self.name()?);
        let offset = tokens.iter().position(|word| *word == name)?;
        let places = text.tokens.iter().enumerate().filter(|(_, word)| **word == name);
        places.map(|(at, _)| text.widen(&(at..at), (offset, tokens.len() - offset))).find(|place| {
            let removed: usize = edits(tokens, text.run(place)).iter().map(|(old, _)| old.len()).sum();
            self.is_told_by(text.run(place)) && removed * 3 <= tokens.len() && tokens.len() > 2
        })
    }

    pub fn is_telling(&self) -> bool {
        self.text.is_telling(&self.run)
    }

    pub fn is_unmistakable(&self) -> bool {
        self.is_telling() && self.text.count(&self.probe) == 1
    }

    /// A name that only this line has.
    pub fn name(&self) -> Option<Token> {
        self.telling.first().copied().filter(|_| self.is_distinctive && self.text.grain != Grain::Lines)
    }
}

fn uses(tokens: &[Token], word: Token) -> usize {
    tokens.iter().filter(|token| **token == word).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What becomes of the last line of a small file, when `ending` follows the line before it.
    fn aftermath(last: &str, ending: &str) -> State {
        let file = |end: &str| {
            let code = format!("def open(): return 1\ndef pay(): return 2\ndef close(): return 3{end}");
            Text::of(b"a.py", code.as_bytes(), Grain::Code)
        };
        let (before, after) = (file(&format!("\n{last}")), file(ending));
        let run = 16..before.tokens.len() - 1;
        let line = Line::new(&before, run.clone(), before.run(&run));
        line.in_place(&after, &edits(&before.tokens, &after.tokens)).err().unwrap_or(State::Edited)
    }

    #[test]
    fn lines_are_told_from_what_took_their_place() {
        for (last, ending, expected) in [
            ("def tax(): return 19", "\ndef tax(): return 21", State::Edited),
            ("def tax(): return 19", "\ndef tax(rate, total):\n  yield rate * total", State::Edited),
            ("LIMIT = 30", "\nLIMIT = 60", State::Edited),
            ("折扣按总价来计算", "\n折扣按总额来计算", State::Edited),
            ("def tax(): return 19", "\ndef ship(): return 5", State::Doubtful),
            ("def tax(): return 19", "\nimport os", State::Replaced),
            ("def tax(): return 19", "", State::Undone),
            ("def tax(): return 19", "\n# def tax(): return 19", State::Undone),
            ("def tax(): return 19", "4", State::Undone),
        ] {
            assert_eq!(aftermath(last, ending), expected, "{ending}");
        }
    }
}
