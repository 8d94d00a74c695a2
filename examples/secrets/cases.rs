//! Reads labelled cases and fills in their generated values. `tests/cases/secrets/README.md` describes the format.

use std::ops::Range;

use fastrand::Rng;

pub const CATEGORIES: [&str; 6] = ["token", "credential", "password", "path", "low", "clean"];

const DIGITS: &str = "0123456789";
const SMALL: &str = "abcdefghijklmnopqrstuvwxyz";
const CAPITALS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const WORDS: &str = "amber anchor autumn badger bamboo basket berlin bishop breeze cactus candle canyon castle cherry \
    cobra coffee cricket dragon eagle fjord forest galaxy ginger guitar hammer hazel island jaguar jungle kitten koala \
    lemon lizard lotus mango marble monkey nectar night ocean olive orbit panda pickle pirate plum purple rabbit raven \
    river rocket saturn shadow silver sparrow spring storm sunset thunder tulip turtle valley wizard wolf yellow zebra";
const USERS: &str = "akowalczyk bruno chenwei dmitri e.lindgren fatima gsato hannah.k ivanov jmueller3 kofi lnguyen";

pub struct Case {
    pub category: &'static str,
    /// The line of its file on which it starts.
    pub line: usize,
    pub text: String,
    /// What must be found. It is empty in a clean case.
    pub value: Range<usize>,
}

/// Each case of a file, filled once for each seed.
pub fn parse(file: &str, seeds: Range<u64>) -> Result<Vec<Case>, String> {
    let mut templates: Vec<(&'static str, usize, String)> = Vec::new();
    for (line, text) in (1..).zip(file.lines()) {
        if let Some(name) = text.strip_prefix("=== ") {
            let known = CATEGORIES.into_iter().find(|&known| known == name.trim());
            templates.push((known.ok_or(format!("line {line}: `{name}` is no category"))?, line, String::new()));
        } else if let Some((_, _, template)) = templates.last_mut() {
            template.extend([text, "\n"]);
        }
    }
    let mut cases = Vec::new();
    for (category, line, template) in &templates {
        // A case with nothing to generate counts as often as the others.
        for seed in seeds.clone() {
            let text = fill(template, &mut Rng::with_seed(seed << 32 | *line as u64));
            let value = text.find('⟦').zip(text.find('⟧')).map(|(open, close)| open..close - '⟦'.len_utf8());
            if value.is_none() != (*category == "clean") {
                return Err(format!("line {line}: every case but a clean one marks one value"));
            }
            let text = text.replace(['⟦', '⟧'], "");
            cases.push(Case { category, line: *line, text, value: value.unwrap_or_default() });
        }
    }
    Ok(cases)
}

/// Braces around anything but a generator are text.
fn fill(template: &str, rng: &mut Rng) -> String {
    let mut parts = template.split("{{");
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let inner = part.trim_start_matches('{');
        match inner.split_once("}}").and_then(|(generator, rest)| Some((generate(generator, rng)?, rest))) {
            Some((value, rest)) => text.extend([&part[..part.len() - inner.len()], &value, rest]),
            None => text.extend(["{{", part]),
        }
    }
    text
}

fn generate(generator: &str, rng: &mut Rng) -> Option<String> {
    let mut pick = |list: &str| rng.choice(list.split(' ').collect::<Vec<_>>()).map(str::to_owned);
    let Some((name, length)) = generator.split_once(':') else {
        return match generator {
            "word" => pick(WORDS),
            "Word" => pick(WORDS).map(|word| word[..1].to_uppercase() + &word[1..]),
            "user" => pick(USERS),
            "uuid" => Some(fill("{{hex:8}}-{{hex:4}}-4{{hex:3}}-a{{hex:3}}-{{hex:12}}", rng)),
            _ => None,
        };
    };
    let alphabet = match name {
        "digits" => vec![DIGITS],
        "hex" => vec![DIGITS, "abcdef"],
        "letters" => vec![SMALL],
        "lower" => vec![DIGITS, SMALL],
        "upper" => vec![DIGITS, CAPITALS],
        "base32" => vec![CAPITALS, "234567"],
        "alnum" => vec![DIGITS, SMALL, CAPITALS],
        "base64" => vec![DIGITS, SMALL, CAPITALS, "+/"],
        "base64url" => vec![DIGITS, SMALL, CAPITALS, "-_"],
        "punct" => vec![DIGITS, SMALL, CAPITALS, "!#$%&()*+,-./:;<=>?@[]^_{}~"],
        _ => return None,
    };
    let alphabet = alphabet.concat().into_bytes();
    (0..length.parse().ok()?).map(|_: usize| rng.choice(&alphabet).map(|&byte| char::from(byte))).collect()
}
