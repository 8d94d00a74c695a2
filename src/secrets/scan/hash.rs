//! The hashes behind the two filters for trigger words. The build script fills the filters with this same file.

/// The first filter looks at every other offset. There it takes three bytes, which are either the first three of a
/// trigger or the three after its first. Their entry has a byte for either case, with a bit for the remaining byte.
pub const SLOTS: usize = 1 << 15;

/// The place of three of four bytes in the first filter. Five bits tell the letters of ASCII apart, in either case. It
/// takes the bytes in pairs, which a vector can load side by side.
#[inline]
pub fn slot(first: [u8; 2], second: [u8; 2]) -> u16 {
    let (first, second) = (u16::from_le_bytes(first), u16::from_le_bytes(second));
    (first & 0x1F00) << 2 | (second & 0x1F) << 5 | second >> 8 & 0x1F
}

/// `1 << (byte & 7)`, spelled with selections because vectors cannot shift each byte by its own amount.
#[inline]
pub fn bit(byte: u8) -> u8 {
    let select = |bit: u8, ones: u8| if byte & bit == 0 { !ones } else { ones };
    select(1, 0xAA) & select(2, 0xCC) & select(4, 0xF0)
}

/// The second filter knows a trigger by this many bytes, or by all of a shorter one.
pub const LONGEST_START: usize = 6;
pub const START_BYTES: usize = 1 << 15;

/// The flag of a label that is known by `length` bytes.
#[inline]
pub fn label(length: usize) -> u8 {
    1 << (length - 2)
}

/// The flag of an anchor that is known by `length` bytes.
#[inline]
pub const fn anchor(length: usize) -> u8 {
    0x20 << length.saturating_sub(4)
}

/// The place in the second filter of the first `length` of some bytes.
#[inline]
pub fn start(bytes: [u8; 8], length: usize) -> usize {
    let kept = u64::from_le_bytes(bytes) | 0x2020_2020_2020_2020;
    // The factor's low zeros shift the other bytes out.
    (kept.wrapping_mul(0x9E37_79B9_7F4A_7C15 << (64 - 8 * length)) >> 49) as usize
}
