//! One version of a file as a row of tokens, in which a run can be found wherever its lines break.
//!
//! Pins store digests of runs, so the way they are made is part of the note format.

use std::ops::Range;

use bstr::ByteSlice;

use crate::text::code::{is_code, without_comments};
use crate::text::digest;

const DIGEST_BITS: u32 = 40;
const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
const START_OF_FILE: Token = Token(1);
const END_OF_FILE: Token = Token(2);
/// What formatters add, drop or swap, beside white space.
const LAYOUT: &[u8] = b"\"'`,;(){}\\";
/// A run of fewer bytes, such as `else:`, could be anywhere by chance.
const TELLING_BYTES: usize = 10;

/// What counts as a token. A change is judged in the first grain that shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Grain {
    /// Names, numbers and operators, outside comments.
    Code,
    /// Names and numbers, comments included.
    Words,
    /// Whole lines, without their trailing white space.
    Lines,
}

impl Grain {
    /// The grains that suit a file, the one that ignores most first.
    pub fn all_for(path: &[u8]) -> &'static [Grain] {
        if is_code(path) { &[Grain::Code, Grain::Words, Grain::Lines] } else { &[Grain::Words, Grain::Lines] }
    }
}

/// A digest. Except in [`Grain::Lines`], its last five bits say whether it is a name, and its length up to 15.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Token(pub(super) u64);

impl Token {
    fn of(word: &[u8]) -> Token {
        let fnv = |hash: u64, byte: &u8| (hash ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3);
        let is_name = word.first().is_some_and(|first| first.is_ascii_alphabetic() || *first == b'_' || *first > 127);
        Token(word.iter().fold(0xcbf2_9ce4_8422_2325, fnv) << 5 | u64::from(is_name) << 4 | word.len().min(15) as u64)
    }

    pub fn is_name(self) -> bool {
        self.0 & 16 != 0
    }
}

/// A run of tokens to look for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Probe {
    pub grain: Grain,
    pub length: usize,
    pub digest: u64,
    /// Only more than this many occurrences are evidence.
    pub baseline: usize,
}

pub struct Text {
    pub grain: Grain,
    /// A binary or huge file, which has no tokens.
    pub is_opaque: bool,
    /// Between a mark for each end of the file.
    pub tokens: Vec<Token>,
    /// For each line that has tokens: its number in the file, and its first token.
    lines: Vec<(u32, u32)>,
}

impl Text {
    pub fn of(path: &[u8], bytes: &[u8], grain: Grain) -> Text {
        let code = (grain == Grain::Code).then(|| without_comments(path, bytes));
        let (mut tokens, mut lines) = (vec![START_OF_FILE], vec![(0, 0)]);
        tokens.reserve(bytes.len() / if grain == Grain::Lines { 32 } else { 4 });
        for (number, line) in (1..).zip(code.as_deref().unwrap_or(bytes).lines()) {
            let (start, line) = (tokens.len(), line.trim_ascii_end());
            match grain {
                Grain::Lines => tokens.extend((!line.is_empty()).then(|| Token(digest::short(line)))),
                _ => split(line, grain, &mut tokens),
            }
            lines.extend((tokens.len() > start).then_some((number, start as u32)));
        }
        lines.push((u32::MAX, tokens.len() as u32));
        tokens.push(END_OF_FILE);
        Text { grain, is_opaque: false, tokens, lines }
    }

    pub fn opaque(grain: Grain) -> Text {
        Text { is_opaque: true, ..Text::of(b"", b"", grain) }
    }

    /// The tokens of each line that `run` touches.
    pub fn lines_of(&self, run: &Range<usize>) -> impl Iterator<Item = Range<usize>> {
        self.line_indexes(run).map(|index| self.start_of(index)..self.start_of(index + 1))
    }

    /// The lines that `run` touches, in another grain of the same file.
    pub fn same_lines(&self, run: &Range<usize>, other: &Text) -> Range<usize> {
        let lines = self.lines.get(self.line_indexes(run)).unwrap_or_default();
        let (Some(&(first, _)), Some(&(last, _))) = (lines.first(), lines.last()) else { return 0..0 };
        let start = other.lines.partition_point(|&(number, _)| number < first);
        other.start_of(start)..other.start_of(other.lines.partition_point(|&(number, _)| number <= last))
    }

    pub fn line_indexes(&self, run: &Range<usize>) -> Range<usize> {
        let lines_started = |token: usize| self.lines.partition_point(|&(_, start)| start as usize <= token);
        if run.is_empty() { 0..0 } else { lines_started(run.start).saturating_sub(1)..lines_started(run.end - 1) }
    }

    fn start_of(&self, line: usize) -> usize {
        self.lines.get(line).map_or(self.tokens.len(), |&(_, start)| start as usize)
    }

    /// `run` with some tokens on each side, as far as the file goes.
    pub fn widen(&self, run: &Range<usize>, (before, after): (usize, usize)) -> Range<usize> {
        run.start.saturating_sub(before)..self.tokens.len().min(run.end + after)
    }

    pub fn run(&self, run: &Range<usize>) -> &[Token] {
        self.tokens.get(run.clone()).unwrap_or_default()
    }

    pub fn is_telling(&self, run: &Range<usize>) -> bool {
        let bytes = self.run(run).iter().map(|token| token.0 as usize & 15);
        self.grain == Grain::Lines || bytes.sum::<usize>() >= TELLING_BYTES
    }

    /// A probe that any occurrence of `run` satisfies.
    pub fn probe(&self, run: &Range<usize>) -> Probe {
        let digest = self.run(run).iter().fold(0, push) >> (64 - DIGEST_BITS);
        Probe { grain: self.grain, length: run.len(), digest, baseline: 0 }
    }

    pub fn occurrences(&self, probe: &Probe) -> impl Iterator<Item = Range<usize>> {
        let Probe { length, digest, .. } = *probe;
        let (shift, mut sum) = (MULTIPLIER.wrapping_pow(length as u32), 0);
        self.tokens.iter().enumerate().filter_map(move |(index, token)| {
            sum = push(sum, token);
            if let Some(leaving) = index.checked_sub(length) {
                sum = sum.wrapping_sub(self.tokens[leaving].0.wrapping_mul(MULTIPLIER).wrapping_mul(shift));
            }
            let start = (index + 1).checked_sub(length)?;
            (length > 0 && sum >> (64 - DIGEST_BITS) == digest).then_some(start..index + 1)
        })
    }

    pub fn count(&self, probe: &Probe) -> usize {
        self.occurrences(probe).count()
    }

    pub fn find(&self, probe: &Probe) -> Option<Range<usize>> {
        self.occurrences(probe).nth(probe.baseline)
    }
}

fn push(sum: u64, token: &Token) -> u64 {
    sum.wrapping_add(token.0).wrapping_mul(MULTIPLIER)
}

/// Beyond ASCII each character is a word, since Chinese and Japanese lines may break anywhere.
fn split(mut line: &[u8], grain: Grain, tokens: &mut Vec<Token>) {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    while let Some((first, rest)) = line.split_first() {
        let length = 1 + match first {
            128.. => rest.iter().take_while(|&byte| byte & 0xC0 == 0x80).count(),
            _ if is_word(first) => rest.iter().take_while(|byte| is_word(byte)).count(),
            _ if grain == Grain::Code && first.is_ascii_punctuation() && !LAYOUT.contains(first) => 0,
            _ => {
                line = rest;
                continue;
            }
        };
        tokens.push(Token::of(&line[..length]));
        line = &line[length..];
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tokens(path: &str, text: &str) -> Vec<Token> {
        Text::of(path.as_bytes(), text.as_bytes(), Grain::all_for(path.as_bytes())[0]).tokens
    }

    #[test]
    fn layout_and_comments_make_no_difference() {
        for (path, one, other) in [
            ("a.py", "pay(db,'card')", "pay(\r\n\tdb,  # the ledger\r\n\t\"card\",\r\n)"),
            ("a.ts", "if (a) go(x => x)", "if (a) {\n  go((x) => x);\n}"),
            ("a.md", "* Prices are\n  in cents，单位\n是分", "- Prices are in cents，单位是分"),
        ] {
            assert_eq!(tokens(path, one), tokens(path, other), "{other}");
        }
        assert_ne!(tokens("a.py", "a < b"), tokens("a.py", "a <= b"));
    }

    #[test]
    fn digests_stay_as_pins_have_stored_them() {
        let digest = |grain| {
            let text = Text::of(b"a.py", b"def discount(): return 10\n", grain);
            text.probe(&(1..text.tokens.len() - 1)).digest
        };
        assert_eq!(
            [Grain::Lines, Grain::Words, Grain::Code].map(digest),
            [0x86_cbe3_533b, 0x86_ea01_8090, 0x53_4376_9993]
        );
    }
}
