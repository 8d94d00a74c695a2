//! Compiles what the scanner needs at once from `data/secrets`, so that it costs nothing at start-up.

#[path = "../src/secrets/scan/hash.rs"]
mod hash;

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use super::Result;

const DATA: &str = "data/secrets";

pub fn compile() -> Result<()> {
    println!("cargo::rerun-if-changed={DATA}");
    let out = Path::new(&env::var("OUT_DIR")?).to_owned();
    fs::write(out.join("features.rs"), features(&read("weights.txt")?)?)?;
    fs::write(out.join("letters.bin"), letters(&read("letters.txt")?)?)?;
    let (anchors, labels) = (anchors()?, labels()?);
    fs::write(out.join("starts.bin"), starts(&anchors, &labels))?;
    Ok(fs::write(out.join("triggers.bin"), filter(&[anchors, labels].concat())?)?)
}

fn read(name: &str) -> Result<String> {
    Ok(fs::read_to_string(Path::new(DATA).join(name))?)
}

fn entries(file: &str) -> impl Iterator<Item = &str> {
    file.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// The enum of features, and the table of their weights.
fn features(file: &str) -> Result<String> {
    let (mut names, mut rows) = (String::new(), String::new());
    for line in entries(file) {
        let mut fields = line.split_whitespace().take_while(|field| *field != "#");
        let name = fields.next().unwrap_or_default();
        let weights = fields.map(str::parse).collect::<std::result::Result<Vec<i8>, _>>();
        write!(names, "{name},")?;
        write!(rows, "{:?},", weights.map_err(|_| format!("weights.txt: `{line}` needs small integers"))?)?;
    }
    Ok(format!(
        "#[derive(Clone, Copy, Debug, PartialEq, Eq)] pub enum Feature {{ {names} }} \
         pub const WEIGHTS: &[[i8; 4]] = &[{rows}];"
    ))
}

/// The digits of each line, as numbers.
fn letters(file: &str) -> Result<Vec<u8>> {
    let digits = entries(file).flat_map(|line| line.chars().skip("ab ".len()));
    let bits: Option<Vec<u8>> = digits.map(|digit| Some(digit.to_digit(10)? as u8)).collect();
    Ok(bits.ok_or("letters.txt: a line is two letters, a space and digits")?)
}

fn anchors() -> Result<Vec<String>> {
    let anchors = read("anchors.txt")?;
    let texts = entries(&anchors).filter_map(|line| line.split_once(" = ")).flat_map(|(_, texts)| texts.split(" | "));
    Ok(texts.map(|text| text.replace('␣', " ")).collect())
}

/// Every label and cue, in each of its spellings.
fn labels() -> Result<Vec<String>> {
    let mut all = Vec::new();
    for language in fs::read_dir("data/words")?.flatten() {
        let (file, mut list) = (fs::read_to_string(language.path().join("secret.txt")).unwrap_or_default(), "");
        for line in entries(&file) {
            if line.starts_with('[') {
                list = line;
            } else if list.starts_with("[label.") || list.starts_with("[cue.") {
                all.extend(line.split(',').map(str::trim).filter(|phrase| !phrase.is_empty()).flat_map(spellings));
            }
        }
    }
    Ok(all)
}

/// The hash is blind to the case of ASCII only, and knows nothing of what may join the words of a phrase.
fn spellings(phrase: &str) -> Vec<String> {
    let phrase = phrase.trim_end_matches('*');
    let (first, rest) = phrase.split_at(phrase.chars().next().map_or(0, char::len_utf8));
    let cases = [phrase.to_owned(), phrase.to_uppercase(), first.to_uppercase() + rest];
    cases.iter().flat_map(|case| [" ", "_", "-", ""].map(|joint| case.replace(' ', joint))).collect()
}

fn filter(triggers: &[String]) -> Result<Vec<u8>> {
    let mut possible = vec![[0; 2]; hash::SLOTS];
    let slot = |a, b, c| usize::from(hash::slot([0, a], [b, c]));
    let any: Vec<u8> = (0..32).collect();
    for trigger in triggers {
        let (a, b, thirds, fourths): (u8, u8, &[u8], &[u8]) = match trigger.as_bytes() {
            [a, b, c, d, ..] => (*a, *b, &[*c], &[*d]),
            [a, b, c] => (*a, *b, &[*c], &any),
            [a, b'~'] => (*a, b'~', b"abcdefghijklmnopqrstuvwxyz", &any),
            // 0xE3 to 0xEF start the letters and punctuation of Chinese, Japanese and Korean.
            [a, b] => (*a, *b, b" :=*`\"|)\xE3\xE4\xE6\xEB\xEC\xEF", &any),
            _ => return Err(format!("`{trigger}` is too short to look for").into()),
        };
        for (&c, &d) in thirds.iter().flat_map(|c| fourths.iter().map(move |d| (c, d))) {
            possible[slot(b, c, d)][0] |= hash::bit(a);
            possible[slot(a, b, c)][1] |= hash::bit(d);
        }
    }
    Ok(possible.concat())
}

fn starts(anchors: &[String], labels: &[String]) -> Vec<u8> {
    let mut flags = vec![0; hash::START_BYTES];
    for (triggers, flag) in [(anchors, hash::anchor as fn(usize) -> u8), (labels, hash::label)] {
        for trigger in triggers.iter().map(String::as_bytes) {
            let bytes = std::array::from_fn(|at| trigger.get(at).copied().unwrap_or(0));
            let length = trigger.len().min(hash::LONGEST_START);
            flags[hash::start(bytes, length)] |= flag(length);
        }
    }
    flags
}
