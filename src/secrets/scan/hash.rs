//! The hashes behind the two filters for trigger words. The build script fills the filters with this same file.

const BITS: u32 = 15;
pub const SLOTS: usize = 1 << BITS;

/// Of the first three of four bytes. Setting one bit of each makes the hash blind to the case of ASCII. It takes them
/// in pairs, which a vector can load side by side. Of 600 random pairs of factors, these let about the least of
/// real Markdown through.
pub fn of(first: [u8; 2], second: [u8; 2]) -> u16 {
    let (pair, third) = (u16::from_le_bytes(first) | 0x2020, u16::from_le_bytes(second) & 0xFF | 0x20);
    pair.wrapping_mul(0x2805).wrapping_add(third.wrapping_mul(0x1CB9))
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

/// The second filter knows a trigger by this many bytes, or by all of a shorter one.
pub const LONGEST_START: usize = 6;
/// Its size in bytes. Each byte holds four places of two flags.
pub const START_BYTES: usize = 1 << 14;
pub const ANCHOR: u8 = 1;
pub const LABEL: u8 = 2;

/// The byte of the second filter for the first `length` of some bytes, and how far the flags are shifted in it.
pub fn start(bytes: [u8; 8], length: usize) -> (usize, u32) {
    let kept = (u64::from_le_bytes(bytes) | 0x2020_2020_2020_2020) << (64 - 8 * length);
    let hash = (kept >> 16).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 48;
    (hash as usize / 4, hash as u32 % 4 * 2)
}
