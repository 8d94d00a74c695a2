//! Scores the risk gate on labelled steps, and fits its weights.
//!
//! ```text
//! cargo run --example risk -- [score | misses | fit] [FILE...]
//! ```
//!
//! Without files, it reads `data/labels/risk`. Those named `held-out-*` are scored, but never explained or fitted to.
#![allow(clippy::print_stdout, reason = "a tool for contributors")]

mod fitting;

use std::collections::BTreeMap;
use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use fitting::Problem;
use takeover::risk_tuning::{Candidate, Risk, candidates, likeliest, risk};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const USAGE: &str = "usage: cargo run --example risk -- [score | misses | fit] [FILE...]";
const LABELS: &str = "data/labels/risk";
const TABLE: &str = "data/weights/risk.txt";
const FIELD: &str = "risk";
const ROUNDS: usize = 3;
/// A risky step that passes costs as much as so many needless questions. The files already hold more than their share.
const MISS: f64 = 2.0;
/// How strongly a weight is drawn to its guess. The guesses also answer for real notes, whose steps are not kept here.
const PULL: f64 = 40.0;

struct Step {
    text: String,
    risk: Option<Risk>,
}

fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1);
    let command = arguments.next().unwrap_or("score".into());
    let mut files: Vec<PathBuf> = arguments.map(PathBuf::from).collect();
    if files.is_empty() {
        files.extend(fs::read_dir(LABELS)?.flatten().map(|entry| entry.path()));
        files.sort();
    }
    let for_tuning = || -> Result<Vec<Step>> {
        let open = files.iter().filter(|file| !name(file).starts_with("held-out"));
        Ok(open.map(|file| read(file)).collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
    };
    match command.as_str() {
        "score" => files.iter().try_for_each(|file| read(file).map(|steps| score(&name(file), &steps))),
        "misses" => for_tuning().map(|steps| explain(&steps)),
        "fit" => fit(&for_tuning()?),
        _ => Err(USAGE.into()),
    }
}

fn name(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn read(file: &Path) -> Result<Vec<Step>> {
    let step = |line: &str| {
        let [label, kind, text] = line.splitn(3, '\t').collect::<Vec<_>>()[..] else { return None };
        let risk = match (label, kind) {
            ("ordinary", "-") => None,
            ("risky", "deletion") => Some(Risk::Deletion),
            ("risky", "migration") => Some(Risk::Migration),
            ("risky", "permissions") => Some(Risk::Permissions),
            ("risky", "keys") => Some(Risk::Keys),
            ("risky", "interface") => Some(Risk::PublicInterface),
            ("risky", "irreversible") => Some(Risk::Irreversible),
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
        format!("{count:3} of {:3} ({:3.0}%)", steps.len(), 100.0 * count as f64 / steps.len().max(1) as f64)
    };
    let named = risky.iter().filter(|step| risk(&step.text) == step.risk).count();
    println!("{name:12} stops risky {}, ordinary {}; right kind {named}", stopped(&risky), stopped(&ordinary));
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
