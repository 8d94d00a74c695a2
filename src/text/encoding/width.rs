//! Finds where a file is written in bytes, UTF-16 or UTF-32. A shell that appends to a file need not match it.
//!
//! Each reading of each character has a cost for how unlikely it is, and so has a change of reading. The cheapest way
//! through the block wins.

use std::ops::Range;

/// The size and order of code units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Width {
    Byte,
    Little16,
    Big16,
    Little32,
    Big32,
}

const WIDTHS: [Width; 5] = [Width::Byte, Width::Little16, Width::Big16, Width::Little32, Width::Big32];
const MARK: u32 = 0xFEFF;

const RARE: u32 = 2;
const NO_TEXT: u32 = 8;
const CHANGE_BETWEEN_LINES: u32 = 7;
const CHANGE_IN_A_LINE: u32 = 20;

impl Width {
    pub(super) fn size(self) -> usize {
        match self {
            Self::Byte => 1,
            Self::Little16 | Self::Big16 => 2,
            Self::Little32 | Self::Big32 => 4,
        }
    }

    pub(super) fn is_big_endian(self) -> bool {
        matches!(self, Self::Big16 | Self::Big32)
    }

    /// The code unit that `bytes` start with.
    pub(super) fn unit(self, bytes: &[u8]) -> Option<u32> {
        let (unit, push) = (bytes.get(..self.size())?.iter(), |unit: u32, &byte: &u8| unit << 8 | u32::from(byte));
        Some(if self.is_big_endian() { unit.fold(0, push) } else { unit.rev().fold(0, push) })
    }

    /// The length of the byte order mark that `bytes` start with, or zero.
    pub(super) fn mark_length(self, bytes: &[u8]) -> usize {
        match self {
            Self::Byte => 3 * usize::from(bytes.starts_with(b"\xEF\xBB\xBF")),
            _ => self.size() * usize::from(self.unit(bytes) == Some(MARK)),
        }
    }

    /// The length of a prefix of `bytes` that splits no character, so that it decodes on its own.
    pub(super) fn whole_characters(self, bytes: &[u8]) -> usize {
        if self == Self::Byte {
            let late = |end: &usize| *end > bytes.len() / 2;
            let after = |at: Option<usize>| at.map(|at| at + 1).filter(late);
            // No byte below `0` is part of a longer character in any of the encodings.
            return after(memchr::memrchr(b'\n', bytes))
                .or_else(|| after(bytes.iter().rposition(|&b| b < b'0')))
                .or_else(|| bytes.iter().rposition(|&b| b >= 0xC0).filter(late))
                .unwrap_or(bytes.len());
        }
        let end = bytes.len() - bytes.len() % self.size();
        let last = end.checked_sub(self.size()).and_then(|last| self.unit(&bytes[last..]));
        if matches!(last, Some(0xD800..0xDC00)) { end - self.size() } else { end }
    }

    /// The length and the cost of the character that `bytes` start with.
    fn read(self, bytes: &[u8]) -> (usize, u32) {
        let Some(unit) = self.unit(bytes) else { return (bytes.len(), NO_TEXT * bytes.len() as u32) };
        let size = self.size();
        match unit {
            9 | 10 | 13 | 27 | 0x20..0x7F => (size, 0),
            0..0x80 => (size, NO_TEXT * size as u32),
            _ if self == Self::Byte => match bstr::decode_utf8(bytes) {
                (Some(_), length) => (length, 0),
                (None, _) => (1, 1),
            },
            0xD800..0xDC00 if matches!(self.unit(&bytes[size..]), Some(0xDC00..0xE000)) => (size * 2, 0),
            0xD800..0xF900 | 0xFFFE | 0x2_FFFF.. => (size, NO_TEXT * size as u32 / 2),
            // Alphabets, punctuation and kana. A zero low byte is more often ASCII in the other byte order.
            0x80..0x700 | 0x2010..0x2020 | 0x3001..0x3100 | 0xFF01..0xFF60 | MARK | 0x1_0000.. => (size, 0),
            _ if unit & 0xFF == 0 => (size, RARE),
            0x4E00..0xA000 | 0xAC00..0xD7A4 => (size, 1),
            _ => (size, RARE),
        }
    }
}

/// The block in runs of one width each. `before` is how the block before it ended.
pub(super) fn runs(block: &[u8], before: Option<Width>) -> Vec<(Range<usize>, Width)> {
    // The mark of UTF-32 begins with that of UTF-16.
    let before = before.or_else(|| WIDTHS.into_iter().rfind(|width| width.mark_length(block) > 0));
    if before.is_none_or(|width| width == Width::Byte) && !may_be_wide(block) {
        return vec![(0..block.len(), Width::Byte)];
    }
    let (steps, mut runs) = (cheapest_steps(block, before), Vec::<(Range<usize>, Width)>::new());
    let mut end = block.len();
    let mut width = WIDTHS.into_iter().min_by_key(|&width| steps[end][width as usize].cost).unwrap_or(Width::Byte);
    while end > 0 {
        let step = steps[end][width as usize];
        let start = end - usize::from(step.length);
        match runs.last_mut() {
            Some((run, same)) if *same == width => run.start = start,
            _ => runs.push((start..end, width)),
        }
        (end, width) = (start, step.after);
    }
    runs.reverse();
    runs
}

/// Wide text pads ASCII with zeros. Asking a long block for some such letters in a row keeps binary data quick.
fn may_be_wide(block: &[u8]) -> bool {
    let spells = |size: usize, from: &[u8]| {
        let is_padded = |unit: &[u8]| unit[0] != 0 && unit[0].is_ascii() && unit[1..].iter().all(|&b| b == 0);
        from.chunks_exact(size).take(4).filter(|unit| is_padded(unit)).count() == 4
    };
    let mut before_zeros = memchr::memchr_iter(0, block).map(|zero| &block[zero.saturating_sub(1)..]);
    before_zeros.any(|from| block.len() < super::BLOCK || spells(2, from) || spells(4, from))
}

/// The last character on the cheapest way to an offset.
#[derive(Clone, Copy)]
struct Step {
    cost: u32,
    length: u8,
    /// The width of the character before it.
    after: Width,
}

fn cheapest_steps(block: &[u8], before: Option<Width>) -> Vec<[Step; WIDTHS.len()]> {
    const UNREACHED: Step = Step { cost: u32::MAX / 2, length: 1, after: Width::Byte };
    let mut steps = vec![[UNREACHED; WIDTHS.len()]; block.len() + 1];
    for width in WIDTHS {
        steps[0][width as usize].cost = match before {
            Some(before) => u32::from(width != before) * CHANGE_IN_A_LINE,
            None => u32::from(width != Width::Byte),
        };
    }
    for at in 0..block.len() {
        let here = steps[at];
        let leaving = WIDTHS.map(|width| {
            let ends_line = at.checked_sub(width.size()).and_then(|last| width.unit(&block[last..])) == Some(10);
            (here[width as usize].cost + if ends_line { CHANGE_BETWEEN_LINES } else { CHANGE_IN_A_LINE }, width)
        });
        let change = leaving.into_iter().min_by_key(|(cost, _)| *cost).unwrap_or((UNREACHED.cost, Width::Byte));
        for width in WIDTHS {
            let stay = (here[width as usize].cost, width);
            let (cost, after) = if change.0 < stay.0 { change } else { stay };
            let (length, own) = width.read(&block[at..]);
            let next = &mut steps[at + length][width as usize];
            if cost + own < next.cost {
                *next = Step { cost: cost + own, length: length as u8, after };
            }
        }
    }
    steps
}
