//! Every secret here is generated when the tests run, from a fixed seed.

mod found;
mod options;
mod properties;
mod providers;

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD};
use fastrand::Rng;

use super::formats::shape::{self, Piece};
use super::{Options, Redaction, Scanner};

fn scanner() -> Scanner {
    Scanner::new(Options::default()).0
}

fn rules_in(text: &str) -> Vec<String> {
    scanner().scan(text.as_bytes()).leaks.into_iter().map(|leak| leak.rule).collect()
}

fn everything() -> Redaction {
    Redaction { secrets: true, paths: true, low: true, project_root: None }
}

/// Text of the given shape, and the offset of its secret. `fill` makes a run from an alphabet and the least length.
fn render(mut shape: &str, rng: &mut Rng, fill: impl Fn(&mut Rng, &[u8], usize) -> Vec<u8>) -> (String, usize) {
    let (mut text, mut secret) = (Vec::new(), 0);
    while !shape.is_empty() {
        let (piece, rest) = shape::split(shape).unwrap_or_else(|| panic!("malformed shape: {shape}"));
        match piece {
            Piece::Literal(byte) => text.push(byte),
            Piece::SecretStart => secret = text.len(),
            Piece::Choice(options) => text.extend(rng.choice(options.split('|').collect::<Vec<_>>()).unwrap().bytes()),
            Piece::Run(accepts, lengths) => {
                let alphabet: Vec<u8> = (0..128).filter(accepts).collect();
                text.extend(fill(rng, &alphabet, *lengths.start()));
            }
        }
        shape = rest;
    }
    (String::from_utf8(text).unwrap(), secret)
}

/// Hex is in lower case, and punctuation is as rare as in real tokens.
fn random_run(rng: &mut Rng, alphabet: &[u8], length: usize) -> Vec<u8> {
    let is_hex = !alphabet.contains(&b'g') && alphabet.contains(&b'f');
    let plain: Vec<u8> =
        alphabet.iter().copied().filter(|b| b.is_ascii_alphanumeric() && !(is_hex && b.is_ascii_uppercase())).collect();
    let mut run: Vec<u8> = (0..length).map(|_| *rng.choice(&plain).unwrap()).collect();
    if let Some(&sign) = alphabet.iter().find(|b| b"-+".contains(b)).filter(|_| length >= 30) {
        run[length / 2] = sign;
    }
    run
}

fn generate(shape: &str, rng: &mut Rng) -> String {
    render(shape, rng, random_run).0
}

fn bytes(count: usize, rng: &mut Rng) -> Vec<u8> {
    (0..count).map(|_| rng.u8(..)).collect()
}

fn private_key(rng: &mut Rng) -> String {
    let body = STANDARD.encode(bytes(200, rng));
    let lines: Vec<_> = body.as_bytes().chunks(64).map(|line| str::from_utf8(line).unwrap()).collect();
    let label = "EC PRIVATE KEY";
    format!("-----BEGIN {label}-----\n{}\n-----END {label}-----", lines.join("\n"))
}

/// Fills the slot `«kind»` of a template. Gives the text and the value.
fn fill(template: &str, rng: &mut Rng) -> (String, String) {
    let Some((before, (kind, after))) =
        template.split_once('«').and_then(|(before, rest)| Some((before, rest.split_once('»')?)))
    else {
        return (template.to_owned(), String::new());
    };
    let value = match kind {
        "password" => generate("(Tundra|Quartz|Walnut)(#|!|@|-|)(4|7|9)0{digit:2}(kq|Z)", rng),
        "plain password" => generate("(tundra|quartz|walnut)(4|7|9)0{digit:2}", rng),
        "name" => generate("(rkovacs|ines.duarte|tanaka7)", rng),
        "private key" => private_key(rng),
        "escaped private key" => private_key(rng).replace('\n', "\\n"),
        "encoded private key" => STANDARD.encode(private_key(rng)),
        "basic" => STANDARD.encode(generate("ops:Tundra70{digit:3}", rng)),
        "jwt" => [br#"{"alg":"HS256"}"#.to_vec(), br#"{"sub":"ops"}"#.to_vec(), bytes(32, rng)]
            .map(|part| URL_SAFE_NO_PAD.encode(part))
            .join("."),
        shape => generate(shape, rng),
    };
    (format!("{before}{value}{after}"), value)
}
