//! Tells lines of UTF-8 from lines in an older encoding, such as Shift_JIS, GB18030 or a Windows code page.

use std::ops::Range;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, GB18030, GBK, UTF_8, WINDOWS_1252};

use super::Piece;

/// The guess is slow, and no better for seeing more than this.
const SAMPLE: usize = 4096;
/// Fewer bytes beyond ASCII than this fit many encodings equally well.
const TELLING: usize = 12;
/// More zeros than this are no accident: the bytes are data, and pass through as they are.
const STRAY_ZEROS: usize = 8;

/// Adds the pieces of `block[run]`, which is written in single bytes.
pub(super) fn split(block: &[u8], run: Range<usize>, pieces: &mut Vec<Piece>) {
    let bytes = &block[run.clone()];
    if Encoding::utf8_valid_up_to(bytes) == bytes.len() || memchr::memchr_iter(0, bytes).nth(STRAY_ZEROS).is_some() {
        return pieces.push(Piece::narrow(run, UTF_8));
    }
    let lines = || bytes.split_inclusive(|&b| b == b'\n');
    let older = guess(lines().filter(|line| !line.is_ascii() && !is_utf8(line)));
    let (mut start, mut end, mut current) = (run.start, run.start, UTF_8);
    for line in lines() {
        if !line.is_ascii() {
            let encoding = if is_utf8(line) { UTF_8 } else { older };
            if encoding != current {
                pieces.extend((start < end).then(|| Piece::narrow(start..end, current)));
                (start, current) = (end, encoding);
            }
        }
        end += line.len();
    }
    pieces.push(Piece::narrow(start..end, current));
}

/// A stray byte does not make a line foreign, nor do a few pairs that are valid by chance make it UTF-8.
fn is_utf8(line: &[u8]) -> bool {
    let (valid, invalid) = line.utf8_chunks().fold((0, 0), |(valid, invalid), chunk| {
        (valid + beyond_ascii(chunk.valid().as_bytes()), invalid + chunk.invalid().len())
    });
    valid > invalid * 4
}

fn beyond_ascii(bytes: &[u8]) -> usize {
    bytes.iter().filter(|b| !b.is_ascii()).count()
}

fn guess<'a>(lines: impl Iterator<Item = &'a [u8]>) -> &'static Encoding {
    let sample: Vec<u8> = lines.flatten().copied().take(SAMPLE).collect();
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, false);
    let is_short = beyond_ascii(&sample) < TELLING;
    match detector.guess(None, Utf8Detection::Deny) {
        _ if is_short && is_common_hanzi(&sample) => GB18030,
        encoding if is_short && !encoding.is_single_byte() && touches_a_token(&sample) => WINDOWS_1252,
        encoding if encoding == GBK => GB18030,
        encoding => encoding,
    }
}

/// A wrong guess at two bytes a character would swallow the token's first letter, and hide the rest from the scanner.
fn touches_a_token(sample: &[u8]) -> bool {
    let in_token = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-".contains(byte);
    sample.windows(20).any(|at| !at[0].is_ascii() && at[1..].iter().all(in_token))
}

/// Two or three Chinese words are too few for the detector, and are the likeliest text of this shape.
fn is_common_hanzi(sample: &[u8]) -> bool {
    let mut runs = sample.split(u8::is_ascii).filter(|run| !run.is_empty());
    let is_common = |pair: &[u8]| matches!(pair, [0xA1..=0xA3 | 0xB0..=0xD7, 0xA1..=0xFE]);
    beyond_ascii(sample) >= 4 && runs.all(|run| run.chunks(2).all(is_common))
}

/// Whether the older encodings among the pieces rest on enough text. Accents in Latin words need little.
pub(super) fn is_convincing(bytes: &[u8], pieces: &[Piece]) -> bool {
    let older = || pieces.iter().filter_map(|piece| Some((piece.older_encoding()?, &bytes[piece.source.clone()])));
    let is_accented = |bytes: &[u8]| bytes.windows(2).any(|pair| pair[0].is_ascii_alphabetic() && !pair[1].is_ascii());
    older().map(|(_, bytes)| beyond_ascii(bytes)).sum::<usize>() >= TELLING
        || older().all(|(encoding, bytes)| encoding == GB18030 || (encoding == WINDOWS_1252 && is_accented(bytes)))
}
