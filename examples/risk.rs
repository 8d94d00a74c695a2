//! Scores the risk gate on labelled steps, and fits its weights.
//!
//! ```text
//! cargo run --example risk -- [score | misses | fit] [CLONES] [FILE...]
//! ```
//!
//! Without files, it reads `data/labels/risk`. `CLONES` is a folder with clones of the repositories of
//! `data/labels/real-steps.tsv`. Sets named `held-out-*` are scored, but never explained or fitted to.
#![allow(clippy::print_stdout, reason = "a tool for contributors")]

#[path = "fitting/clones.rs"]
mod clones;
mod fitting;
#[path = "fitting/labelled_notes.rs"]
mod labelled_notes;

use std::collections::BTreeMap;
use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use fitting::Problem;
use takeover::risk_tuning::{Candidate, Risk, candidates, likeliest, risk};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const USAGE: &str = "usage: cargo run --example risk -- [score | misses | fit] [CLONES] [FILE...]";
const LABELS: &str = "data/labels/risk";
const REAL: &str = "data/labels/real-steps.tsv";
const TABLE: &str = "data/weights/risk.txt";
const FIELD: &str = "risk";
const ROUNDS: usize = 3;
/// A risky step that passes costs as much as so many needless questions.
const MISS: f64 = 3.0;
/// How strongly a weight is drawn to its guess. The guesses stand in for the real steps, where there are no clones.
const PULL: f64 = 40.0;

struct Step {
    text: String,
    risk: Option<Risk>,
}

fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1);
    let command = arguments.next().unwrap_or("score".into());
    let (clones, mut files): (Vec<_>, Vec<_>) = arguments.map(PathBuf::from).partition(|path| path.is_dir());
    if files.is_empty() {
        files.extend(fs::read_dir(LABELS)?.flatten().map(|entry| entry.path()));
        files.sort();
    }
    let is_wanted = |name: &str| command == "score" || !name.starts_with("held-out");
    let mut sets = Vec::new();
    for file in files.iter().filter(|file| is_wanted(&name(file))) {
        sets.push((name(file), read(file)?));
    }
    for (name, split) in [("real", "tuning"), ("held-out-real", "set-aside")] {
        if let Some(clones) = clones.first().filter(|_| is_wanted(name)) {
            sets.push((name.to_owned(), real(clones, split)?));
        }
    }
    let all = |sets: Vec<(String, Vec<Step>)>| sets.into_iter().flat_map(|(_, steps)| steps).collect::<Vec<_>>();
    match command.as_str() {
        "score" => sets.iter().for_each(|(name, steps)| score(name, steps)),
        "misses" => explain(&all(sets)),
        "fit" => fit(&all(sets))?,
        _ => return Err(USAGE.into()),
    }
    Ok(())
}

fn name(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn kind(label: &str) -> Option<Risk> {
    Some(match label {
        "deletion" => Risk::Deletion,
        "migration" => Risk::Migration,
        "permissions" => Risk::Permissions,
        "keys" => Risk::Keys,
        "interface" => Risk::PublicInterface,
        "irreversible" => Risk::Irreversible,
        _ => return None,
    })
}

/// The steps of one split, as the reader words them. One that it no longer finds at its line is left out.
fn real(clones: &Path, split: &str) -> Result<Vec<Step>> {
    let mut steps = Vec::new();
    for labelled in labelled_notes::read(REAL, clones, split)? {
        let [labels] = &labelled.labels[..] else {
            return Err(format!("{REAL}: bad row of {}", labelled.repository).into());
        };
        let note = takeover::note_tuning::read(&labelled.text).unwrap_or_default();
        let labels = labels.split(' ').map(|label| label.split_once(':').unwrap_or((label, "-")));
        steps.extend(labels.filter(|(_, label)| *label != "?").filter_map(|(line, label)| {
            let item = note.next.iter().find(|item| line.parse() == Ok(item.line))?;
            Some(Step { text: item.text.clone(), risk: kind(label) })
        }));
    }
    Ok(steps)
}

fn read(file: &Path) -> Result<Vec<Step>> {
    let step = |line: &str| {
        let [label, named, text] = line.splitn(3, '\t').collect::<Vec<_>>()[..] else { return None };
        let risk = match (label, named) {
            ("ordinary", "-") => None,
            ("risky", _) => Some(kind(named)?),
            _ => return None,
        };
        Some(Step { text: text.to_owned(), risk })
    };
    let text = fs::read_to_string(file).map_err(|error| format!("{}: {error}", file.display()))?;
    let problem = |line| format!("{}: `{line}` is no labelled step; see docs/risk.md", file.display()).into();
    text.lines().filter(|line| !line.is_empty()).map(|line| step(line).ok_or_else(|| problem(line))).collect()
}

fn score(name: &str, steps: &[Step]) {
    let (risky, ordinary): (Vec<_>, Vec<_>) = steps.iter().partition(|step| step.risk.is_some());
    let stopped = |steps: &[&Step]| {
        let count = steps.iter().filter(|step| risk(&step.text).is_some()).count();
        format!("{count:3} of {:4} ({:3.0}%)", steps.len(), 100.0 * count as f64 / steps.len().max(1) as f64)
    };
    let named = risky.iter().filter(|step| risk(&step.text) == step.risk).count();
    println!("{name:14} stops risky {}, ordinary {}; right kind {named}", stopped(&risky), stopped(&ordinary));
}

/// Prints each step that is judged wrong, with the features of its likeliest reading.
fn explain(steps: &[Step]) {
    for step in steps.iter().filter(|step| risk(&step.text).is_some() != step.risk.is_some()) {
        println!("{}\t{}", if step.risk.is_some() { "passed" } else { "stopped" }, step.text);
        if let Some((score, reading)) = likeliest(&step.text) {
            println!("  {:?} scores {score}: {}", reading.risk, reading.features.join(" "));
        }
    }
}

/// Only a step's best reading decides, so each round sets the best one so far against "none".
fn fit(steps: &[Step]) -> Result<()> {
    let guesses = fitting::guesses(TABLE)?.remove(FIELD).unwrap_or_default();
    let index = |feature: &&str| guesses.keys().position(|name| name == feature);
    let fitted = (0..ROUNDS).fold(guesses.clone(), |weights, _| {
        let score = |it: &&Candidate| it.features.iter().filter_map(|&feature| weights.get(feature)).sum::<i32>();
        let problem = |step: &Step| {
            let best = candidates(&step.text).iter().max_by_key(score)?.features.iter().filter_map(index).collect();
            let options = vec![(best, step.risk.is_some()), (Vec::new(), step.risk.is_none())];
            Some(Problem { options, importance: if step.risk.is_some() { MISS } else { 1.0 } })
        };
        fitting::fit(&guesses, &steps.iter().filter_map(problem).collect::<Vec<_>>(), PULL)
    });
    Ok(fitting::rewrite(TABLE, &BTreeMap::from([(FIELD.to_owned(), fitted)]))?)
}
