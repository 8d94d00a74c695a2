//! Bytes in, UTF-8 out, for whatever editors and shells write, even within one file.
//!
//! Start at [`Splitter`], which cuts bytes into [`Piece`]s of one encoding each: `width` tells UTF-16 and UTF-32 from
//! single bytes, and `legacy` tells UTF-8 from older encodings. `binary` knows what is no text at all.

mod binary;
mod legacy;
mod piece;
#[cfg(test)]
mod tests;
mod width;

use std::borrow::Cow;

pub use binary::is_binary;
pub(crate) use piece::Piece;
use width::Width;

/// Input is decoded in blocks of this size, so that a stream and a whole file read alike.
pub(crate) const BLOCK: usize = 64 << 10;
/// The end of a block is left to the next one, where more of what follows it can be seen.
const LOOKAHEAD: usize = 256;

/// Decodes a text file as well as can be. The byte order mark is dropped and line endings stay as they are.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    joined(bytes, &pieces(bytes))
}

/// Decodes a text that will be saved. `None` if it is binary or damaged, or has too little to tell its encoding by.
pub fn decode_strict(bytes: &[u8]) -> Option<Cow<'_, str>> {
    let pieces = pieces(bytes);
    let is_sound = pieces.iter().all(|piece| piece.is_sound(bytes)) && legacy::is_convincing(bytes, &pieces);
    (is_sound && !is_binary(bytes)).then(|| joined(bytes, &pieces))
}

fn joined<'a>(bytes: &'a [u8], pieces: &[Piece]) -> Cow<'a, str> {
    match pieces {
        [only] => only.text(bytes),
        _ => pieces.iter().map(|piece| piece.text(bytes).into_owned()).collect(),
    }
}

/// All the pieces of a file, in order. Only byte order marks lie between them.
pub(crate) fn pieces(bytes: &[u8]) -> Vec<Piece> {
    let (mut splitter, mut all, mut start) = (Splitter::default(), Vec::new(), 0);
    while start < bytes.len() {
        let (pieces, used) = splitter.split(&bytes[start..bytes.len().min(start + BLOCK)]);
        all.extend(pieces.into_iter().map(|piece| piece.moved(start)));
        start += used;
    }
    all
}

/// Splits the blocks of one input, in order.
#[derive(Default)]
pub(crate) struct Splitter {
    /// How the last block ended.
    width: Option<Width>,
}

impl Splitter {
    /// The block's pieces, and how much of it they use; the rest must start the next block.
    /// A block shorter than [`BLOCK`] is the last, and is used up.
    pub(crate) fn split(&mut self, block: &[u8]) -> (Vec<Piece>, usize) {
        let limit = if block.len() < BLOCK { block.len() } else { BLOCK - LOOKAHEAD };
        let (mut pieces, mut used) = (Vec::new(), 0);
        for (mut run, width) in width::runs(block, self.width).into_iter().filter(|(run, _)| run.start < limit) {
            if run.end > limit {
                run.end = run.start + width.whole_characters(&block[run.start..limit]);
            }
            if self.width.replace(width) != Some(width) {
                run.start += width.mark_length(&block[run.clone()]);
            }
            used = run.end;
            match width {
                Width::Byte => legacy::split(block, run, &mut pieces),
                _ => pieces.push(Piece::wide(run, width)),
            }
        }
        (pieces, used)
    }
}
