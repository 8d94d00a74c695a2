//! A stretch of a file in one encoding, and the way between its bytes and its text.

use std::borrow::Cow;
use std::ops::Range;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::width::Width;

pub(crate) struct Piece {
    /// Its place in the bytes that it was split from. Every method takes those same bytes.
    pub source: Range<usize>,
    width: Width,
    /// `None` for UTF-32, which `encoding_rs` lacks.
    encoding: Option<&'static Encoding>,
}

impl Piece {
    pub(super) fn narrow(source: Range<usize>, encoding: &'static Encoding) -> Self {
        Self { source, width: Width::Byte, encoding: Some(encoding) }
    }

    pub(super) fn wide(source: Range<usize>, width: Width) -> Self {
        let encoding = (width.size() == 2).then_some(if width.is_big_endian() { UTF_16BE } else { UTF_16LE });
        Self { source, width, encoding }
    }

    pub(super) fn moved(self, by: usize) -> Self {
        Self { source: self.source.start + by..self.source.end + by, ..self }
    }

    /// Its encoding, if that is not one of Unicode's.
    pub(super) fn older_encoding(&self) -> Option<&'static Encoding> {
        self.encoding.filter(|&encoding| self.width == Width::Byte && encoding != UTF_8)
    }

    pub(super) fn text<'a>(&self, bytes: &'a [u8]) -> Cow<'a, str> {
        match self.encoding {
            Some(encoding) => encoding.decode_without_bom_handling(&bytes[self.source.clone()]).0,
            None => self.utf32(bytes).map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER)).collect(),
        }
    }

    /// Whether every byte is part of a character. Code pages map their unused bytes to control characters.
    pub(super) fn is_sound(&self, bytes: &[u8]) -> bool {
        let Some(encoding) = self.encoding else { return self.utf32(bytes).all(|character| character.is_some()) };
        let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes[self.source.clone()]);
        text.is_some_and(|text| self.older_encoding().is_none() || !text.contains(|c| matches!(c, '\u{80}'..'\u{A0}')))
    }

    fn utf32(&self, bytes: &[u8]) -> impl Iterator<Item = Option<char>> {
        bytes[self.source.clone()].chunks(4).map(|unit| self.width.unit(unit).and_then(char::from_u32))
    }

    /// The piece as UTF-8. Stray bytes and binary data pass through unchanged.
    pub(crate) fn transcode<'a>(&self, bytes: &'a [u8]) -> Cow<'a, [u8]> {
        if self.encoding == Some(UTF_8) {
            return Cow::Borrowed(&bytes[self.source.clone()]);
        }
        Cow::Owned(self.text(bytes).into_owned().into_bytes())
    }

    /// Maps ascending offsets into [`Self::transcode`] back to offsets into `bytes`.
    pub(crate) fn source_offsets(&self, bytes: &[u8], offsets: impl Iterator<Item = usize>) -> Vec<usize> {
        let (mut read, mut written) = (self.source.start, 0);
        if self.encoding == Some(UTF_8) {
            return offsets.map(|offset| read + offset).collect();
        }
        let (mut decoder, mut utf32) =
            (self.encoding.map(Encoding::new_decoder_without_bom_handling), self.utf32(bytes));
        let locate = |offset: usize| {
            while written < offset && read < self.source.end {
                let (from, to) = match &mut decoder {
                    Some(decoder) => (1, decoder.decode_to_utf8(&bytes[read..=read], &mut [0; 32], false).2),
                    None => (4, utf32.next().flatten().unwrap_or(char::REPLACEMENT_CHARACTER).len_utf8()),
                };
                (read, written) = (self.source.end.min(read + from), written + to);
            }
            // A broken sequence comes out together with the character that ended it.
            read.saturating_sub(written.saturating_sub(offset) * self.width.size())
        };
        offsets.map(locate).collect()
    }

    /// Appends ASCII text in this piece's encoding.
    pub(crate) fn push_ascii(&self, text: &str, out: &mut Vec<u8>) {
        let place = if self.width.is_big_endian() { self.width.size() - 1 } else { 0 };
        for byte in text.bytes() {
            out.extend((0..self.width.size()).map(|at| if at == place { byte } else { 0 }));
        }
    }
}
