//! Recognises what certainly stands in for a secret: variables, template slots and masks. These are the only vetoes.

use crate::secrets::bytes::{byte, contains, contains_any, skip};
use crate::secrets::random::{has_long_number, is_mixed_case};
use crate::secrets::strangeness::{SCRAMBLED, STRANGE, strangeness};

const MASKS: [&str; 6] = ["***", "...", "___", "###", "xxxxx", "XXXXX"];
const TEMPLATES: [(&str, u8); 6] = [("${", b'}'), ("$(", b')'), ("{{", b'}'), ("#{", b'}'), ("%{", b'}'), ("<%", b'>')];

pub(super) fn is_placeholder(value: &[u8]) -> bool {
    let is_typed = || {
        let has_digit = value.iter().any(u8::is_ascii_digit);
        value.len() < 8 || strangeness(value) < if has_digit { SCRAMBLED } else { STRANGE }
    };
    let is_worded = |name: &[u8]| !is_mixed_case(name) && !name.iter().any(u8::is_ascii_digit);
    let is_variable = |name: &[u8]| {
        let plain =
            |&b: &u8| b.is_ascii_alphabetic() || b"_:.-".contains(&b) || b.is_ascii_digit() && !is_mixed_case(name);
        name.iter().all(plain) && !has_long_number(name)
    };
    if value.iter().all(u8::is_ascii_alphanumeric) {
        return value.is_empty();
    }
    match value {
        _ if contains_any(value, &MASKS) => true,
        [b'$' | b':' | b'@' | b'&' | b'*', name @ ..] if is_variable(name) => true,
        [b'%', name @ .., b'%'] | [b'_', b'_', name @ ..] if is_variable(name) => true,
        [b'<' | b'{' | b'[' | b'(', .., b'>' | b'}' | b']' | b')'] if is_constant(value) => true,
        [b'<' | b'{' | b'[' | b'(', inner @ .., b'>' | b'}' | b']' | b')'] if is_worded(inner) || is_typed() => true,
        [b'<' | b'{' | b'[' | b'(', ..] if value.len() < 8 || strangeness(value) < SCRAMBLED => true,
        [.., b'>' | b'}'] if strangeness(value) < SCRAMBLED => true,
        _ if memchr::memchr3(b'{', b'(', b'%', value).is_none() => false,
        _ if (0..value.len()).any(|at| matches!(value[at..], [b'$', b'{', ..]) && names_variable(&value[at..])) => true,
        _ => {
            TEMPLATES
                .iter()
                .any(|(open, close)| contains(value, open.as_bytes()) && (value.contains(close) || value.len() < 8))
                && is_typed()
        }
    }
}

/// Capitals and digits joined by underscores, such as `S3_KEY`, within any brackets.
fn is_constant(text: &[u8]) -> bool {
    text.contains(&b'_')
        && text.iter().all(|b| b.is_ascii_uppercase() || b.is_ascii_digit() || b"_<{[()]}> ".contains(b))
}

/// `${name}` or `${name:default}` at the start of `text`. Only a name in one case may have digits.
fn names_variable(text: &[u8]) -> bool {
    let end = skip(text, 2, 64, |b| b.is_ascii_alphanumeric() || b == b'_' || b == b'.');
    let is_scrambled = |name: &[u8]| is_mixed_case(name) && name.iter().any(u8::is_ascii_digit);
    end > 2 && matches!(byte(text, end), b'}' | b':') && !is_scrambled(&text[2..end])
}
