//! Tells data from text, since an edit that shifts the bytes of a database or an archive destroys it.

/// Formats that may hold long stretches of plain text, and the offset of the signature of each.
const SIGNATURES: [(usize, &[u8]); 13] = [
    (0, b"SQLite format 3\0"),
    (257, b"ustar\0"),
    (257, b"ustar  \0"),
    (0, b"!<arch>\n"),
    (0, b"%PDF-"),
    (0, b"PK\x03\x04"),
    (0, b"\x1F\x8B\x08"),
    (0, b"\x89PNG"),
    (0, b"\xFF\xD8\xFF"),
    (0, b"\x7FELF"),
    (0, b"bplist0"),
    // Python's pickles.
    (0, b"\x80\x04\x95"),
    (0, b"\x80\x05\x95"),
];
const SAMPLE: usize = 8 << 10;
/// Text survives a few stray characters, and one in this many.
const STRAYS: (usize, usize) = (3, 50);

/// Whether the bytes are data. Text in any encoding is not, even with a stray byte or a terminal's escapes.
pub fn is_binary(bytes: &[u8]) -> bool {
    if SIGNATURES.iter().any(|(at, signature)| bytes.get(*at..).is_some_and(|rest| rest.starts_with(signature))) {
        return true;
    }
    let sample = &bytes[..bytes.len().min(SAMPLE)];
    let is_control = |c: char| c.is_ascii_control() && !matches!(c, '\x07'..='\r' | '\x1B');
    if !sample.iter().any(|&byte| is_control(byte.into())) {
        return false;
    }
    let text = super::decode(sample);
    let junk = text.chars().filter(|&c| is_control(c) || matches!(c, '\u{E000}'..'\u{F900}' | '\u{FFFD}')).count();
    junk > STRAYS.0 && junk * STRAYS.1 > text.chars().count()
}
