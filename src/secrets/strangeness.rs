//! Measures how much better chance explains a value than a person at a keyboard does.
//!
//! Each explanation is a number of bits. A person types words, numbers and a few signs between them, so each letter
//! costs what `data/secrets/letters.txt` says after the two before it, and each turn to another kind of character
//! costs extra. A generator draws every character from one alphabet.

/// The letters, after the edge of a word.
const SYMBOLS: usize = 27;
/// The bits that each symbol costs after each two others.
static LETTERS: &[u8; SYMBOLS.pow(3)] = include_bytes!(concat!(env!("OUT_DIR"), "/letters.bin"));

/// Below this, a value reads as typed text.
pub(super) const READABLE: i32 = 0;
/// From this, it is more likely generated than an odd name.
pub(super) const SCRAMBLED: i32 = 11;
/// From this, no one would type it from memory.
pub(super) const STRANGE: i32 = 22;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Small,
    Capital,
    Digit,
    /// What joins words in names, paths and sentences.
    Joint,
    Sign,
    /// A capital after another.
    Acronym,
    Start,
}

/// Half bits for each of the first five kinds after each kind. They include the choice of a digit or a sign.
const TURNS: [[i32; 5]; 7] = [
    [0, 4, 12, 6, 13],
    [0, 4, 12, 7, 14],
    [7, 8, 7, 8, 13],
    [1, 4, 11, 10, 16],
    [4, 4, 10, 13, 12],
    [12, 0, 12, 6, 14],
    [2, 3, 12, 10, 14],
];
/// Half bits for each different sign after the first. People keep to a few.
const FURTHER_SIGN: i32 = 6;
/// How many characters each of the first five kinds adds to a generator's alphabet.
const ALPHABETS: [u64; 5] = [26, 26, 10, 3, 24];

fn kind(byte: u8) -> Kind {
    match byte {
        b'a'..=b'z' => Kind::Small,
        b'A'..=b'Z' => Kind::Capital,
        b'0'..=b'9' => Kind::Digit,
        b'-' | b'_' | b'.' | b'/' | b':' | b' ' | b',' => Kind::Joint,
        _ => Kind::Sign,
    }
}

/// In bits. It grows with the length of a generated value, and falls with that of a typed one.
pub(super) fn strangeness(value: &[u8]) -> i32 {
    let cost = |context: usize, symbol: usize| 2 * i32::from(LETTERS[context * SYMBOLS + symbol]);
    let (mut typed, mut kinds, mut last) = (0, [false; 5], Kind::Start);
    let (mut older, mut newer, mut signs) = (0, 0, 0_u128);
    for &byte in value {
        let kind = kind(byte);
        let is_letter = matches!(kind, Kind::Small | Kind::Capital);
        if newer != 0 && (!is_letter || kind == Kind::Capital && last == Kind::Small) {
            typed += cost(older * SYMBOLS + newer, 0);
            (older, newer) = (0, 0);
        }
        if is_letter {
            // The last capital of `HTTPServer` starts the next word.
            let context = if last == Kind::Acronym && kind == Kind::Small { newer } else { older * SYMBOLS + newer };
            (older, newer) = (newer, usize::from(byte & 0x1F));
            typed += cost(context, newer);
        }
        typed += TURNS[last as usize][kind as usize];
        kinds[kind as usize] = true;
        if kind == Kind::Sign {
            signs |= 1 << (byte & 0x7F);
        }
        last =
            if kind == Kind::Capital && matches!(last, Kind::Capital | Kind::Acronym) { Kind::Acronym } else { kind };
    }
    typed += if newer == 0 { 0 } else { cost(older * SYMBOLS + newer, 0) };
    typed += FURTHER_SIGN * signs.count_ones().saturating_sub(1) as i32;
    let alphabet: u64 = ALPHABETS.iter().zip(kinds).map(|(size, is_used)| size * u64::from(is_used)).sum();
    // Eighths of a bit, in whole numbers so that every platform agrees.
    let drawn = alphabet.max(1).pow(8).ilog2() as i32 * value.len() as i32;
    (4 * typed - drawn) / 8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_readable_and_generated_values_are_not() {
        for typed in ["authentication", "getUserById", "src/net/retry.rs", "Pflichtfeld", "HTTPServerError"] {
            assert!(strangeness(typed.as_bytes()) < SCRAMBLED, "{typed}");
        }
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let generated: String = (0..20).map(|_| rng.alphanumeric()).collect();
            assert!(strangeness(generated.as_bytes()) >= STRANGE, "{generated}");
        }
    }
}
