//! The hashes behind the two filters for trigger words. The build script fills the filters with this same file.

const BITS: u32 = 15;
pub const SLOTS: usize = 1 << BITS;

/// Setting one bit of each byte makes the hash blind to the case of ASCII. Of 3,000 random sets of factors, these let
/// the least of real Markdown through.
pub fn of(a: u8, b: u8, c: u8) -> u16 {
    let part = |byte: u8, factor| u16::from(byte | 0x20).wrapping_mul(factor);
    part(a, 0x7D9F).wrapping_add(part(b, 0xD1C1)).wrapping_add(part(c, 0xBD31)) >> (16 - BITS)
}

/// `1 << (byte & 7)`, spelled with selections because vectors cannot shift each byte by its own amount.
pub fn fourth_bit(byte: u8) -> u8 {
    let select = |bit: u8, ones: u8| if byte & bit == 0 { !ones } else { ones };
    select(1, 0xAA) & select(2, 0xCC) & select(4, 0xF0)
}

/// The second filter knows a label by this many bytes, without what joins its words.
pub const LONGEST_START: usize = 6;
pub const START_BITS: usize = 1 << 16;

/// The length of each prefix of `phrase` and its place in the second filter, the shortest first.
pub fn starts(phrase: &[u8]) -> impl Iterator<Item = (usize, usize)> {
    let is_kept = |(_, byte): &(usize, &u8)| !matches!(byte, b' ' | b'_' | b'-' | b'*' | b'\t' | b'\n');
    (1..2 * LONGEST_START).zip(phrase).filter(is_kept).take(LONGEST_START).scan(0_u32, |hash, (length, &byte)| {
        *hash = (*hash ^ u32::from(byte | 0x20)).wrapping_mul(0x9E37_79B1).rotate_left(15);
        Some((length, *hash as usize % START_BITS))
    })
}
