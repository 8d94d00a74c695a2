//! The hashes behind the two filters for trigger words. The build script fills the filters with this same file.

const BITS: u32 = 15;
pub const SLOTS: usize = 1 << BITS;

/// Of the first three of four bytes. Setting one bit of each makes the hash blind to the case of ASCII. It takes them
/// in pairs, which a vector can load side by side.
pub fn of(first: [u8; 2], second: [u8; 2]) -> u16 {
    let (pair, third) = (u16::from_le_bytes(first) | 0x2020, u16::from_le_bytes(second) & 0xFF | 0x20);
    pair.wrapping_mul(0x7D9F).wrapping_add(third.wrapping_mul(0xBD31))
}

/// The place of a hash in the first filter.
pub fn slot(hash: u16) -> usize {
    usize::from(hash) >> (16 - BITS)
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
