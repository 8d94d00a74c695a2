//! Counts which letters follow which in the words of some projects, for `data/secrets/letters.txt`.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

const HEADING: &str = "\
# How many bits a letter costs after two others. `_` is the edge of a word, and 9 stands for anything rarer.
# `cargo run --example secrets -- letters FOLDER…` writes this file.
#
#  _abcdefghijklmnopqrstuvwxyz
";
const SYMBOLS: &[u8; 27] = b"_abcdefghijklmnopqrstuvwxyz";
/// A word of one project may be a secret or a name.
const FEWEST_PROJECTS: usize = 2;
/// How many sightings the guess from one letter is worth, beside those of two.
const SMOOTHING: f64 = 4.0;

/// Each word counts once, however common it is, since passwords are made of rare words.
pub fn table(projects: &[PathBuf]) -> String {
    let mut sightings = BTreeMap::<String, usize>::new();
    projects.iter().flat_map(|project| words(project)).for_each(|word| *sightings.entry(word).or_default() += 1);
    let mut counts = BTreeMap::<&[u8], f64>::new();
    let shared = sightings.iter().filter(|(_, count)| **count >= FEWEST_PROJECTS);
    let padded: Vec<String> = shared.map(|(word, _)| format!("__{word}_")).collect();
    for three in padded.iter().flat_map(|word| word.as_bytes().windows(3)) {
        [three, &three[1..]].into_iter().for_each(|run| *counts.entry(run).or_default() += 1.0);
    }
    let count = |context: &[u8], next: u8| counts.get(&[context, &[next]].concat()[..]).copied().unwrap_or(0.0);
    let total = |context: &[u8]| SYMBOLS.iter().map(|&next| count(context, next)).sum::<f64>();
    let mut table = HEADING.to_owned();
    for pair in SYMBOLS.iter().flat_map(|&older| SYMBOLS.map(|newer| [older, newer])) {
        let bits = SYMBOLS.map(|next| {
            let guess = count(&pair[1..], next) / total(&pair[1..]).max(1.0);
            let chance = (count(&pair, next) + SMOOTHING * guess) / (total(&pair) + SMOOTHING);
            b'0' + (-chance.log2()).round().min(9.0) as u8
        });
        let _ = writeln!(table, "{} {}", pair.escape_ascii(), bits.escape_ascii());
    }
    table
}

/// The words of prose, in small letters. What stands beside a digit may be part of a digest.
fn words(project: &Path) -> BTreeSet<String> {
    let mut words = BTreeSet::new();
    for text in WalkDir::new(project).into_iter().flatten().filter_map(|entry| fs::read_to_string(entry.path()).ok()) {
        let is_word = |run: &&str| run.len() >= 2 && run.bytes().all(|byte| byte.is_ascii_alphabetic());
        words.extend(text.split(|c: char| !c.is_alphanumeric()).filter(is_word).map(str::to_ascii_lowercase));
    }
    words
}
