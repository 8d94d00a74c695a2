//! What single characters are. The build script compiles the word lists with this same file.

/// Whether `c` is Han, kana or Hangul, in which a word needs no space around it.
#[inline]
pub fn is_cjk(c: char) -> bool {
    matches!(c, '\u{3005}' | '\u{3041}'..='\u{30fa}' | '\u{30fc}' | '\u{3400}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}')
}

/// Like `char::is_alphabetic`, but fast on CJK, true for accents, and false for emoji and circled letters.
#[inline]
pub fn is_letter(c: char) -> bool {
    match c {
        '\0'..'\u{c0}' => c.is_ascii_alphabetic(),
        '\u{300}'..'\u{370}' => true,
        '\u{c0}'..'\u{2000}' => c.is_alphabetic(),
        _ => is_cjk(c),
    }
}

/// Whether `c` is a letter or a digit.
#[inline]
pub fn is_wordy(c: char) -> bool {
    c.is_ascii_digit() || is_letter(c)
}

/// The form in which `c` meets a word list: lower case, with a space for all that joins the words of a phrase.
#[inline]
pub fn fold_char(c: char) -> char {
    match c {
        '_' | '-' | '*' | '\t' | '\n' | '\u{a0}' | '\u{2011}' | '\u{3000}' => ' ',
        '’' => '\'',
        'ı' => 'i',
        'ё' | 'Ё' => 'е',
        _ if c.is_ascii() || c >= '\u{2000}' => c.to_ascii_lowercase(),
        _ => c.to_lowercase().next().unwrap_or(c),
    }
}
