//! Scores the risk gate on labelled steps, and fits its weights.
//!
//! ```text
//! cargo run --example risk -- [score | misses | fit] [FILE...]
//! ```
//!
//! Without files, it reads `data/labels/risk`. Those named `held-out-*` are scored, but never explained or fitted to.
#![allow(clippy::print_stdout, reason = "a tool for contributors")]

use std::collections::BTreeMap;
use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use takeover::risk_tuning::{Candidate, Risk, candidates, risk};

type Result<T> = std::result::Result<T, Box<dyn Error>>;
type Weights<'a> = BTreeMap<&'a str, i32>;

const USAGE: &str = "usage: cargo run --example risk -- [score | misses | fit] [FILE...]";
const LABELS: &str = "data/labels/risk";
const WEIGHTS: &str = "data/weights/risk.txt";
const POINTS_PER_LOG_ODDS: f64 = 4.0;
/// A risky step that passes costs as much as so many needless questions.
const MISS: f64 = 6.0;
/// How strongly a weight is drawn to its guess. The guesses also answer for real notes, whose steps are not kept here.
const PULL: f64 = 0.5;

struct Step {
    text: String,
    risk: Option<Risk>,
    readings: Vec<Candidate>,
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
        "misses" => explain(&for_tuning()?),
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
        Some(Step { text: text.to_owned(), risk, readings: candidates(text) })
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

/// The feature, its weight and its guess.
fn row(line: &str) -> Option<(&str, i32, i32)> {
    let [_, feature, weight, guess] = line.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    Some((feature, weight.parse().ok()?, guess.parse().ok()?))
}

fn likeliest<'a>(readings: &'a [Candidate], weights: &Weights) -> Option<(i32, &'a Candidate)> {
    let score = |reading: &Candidate| reading.features.iter().filter_map(|feature| weights.get(feature)).sum();
    readings.iter().rev().map(|reading| (score(reading), reading)).max_by_key(|&(score, _)| score)
}

/// Prints each step that is judged wrong, with the features of its likeliest reading.
fn explain(steps: &[Step]) -> Result<()> {
    let file = fs::read_to_string(WEIGHTS)?;
    let weights = file.lines().filter_map(row).map(|(feature, weight, _)| (feature, weight)).collect();
    for step in steps.iter().filter(|step| risk(&step.text).is_some() != step.risk.is_some()) {
        println!("{}\t{}", if step.risk.is_some() { "passed" } else { "stopped" }, step.text);
        if let Some((score, reading)) = likeliest(&step.readings, &weights) {
            println!("  {:?} scores {score}: {}", reading.risk, reading.features.join(" "));
        }
    }
    Ok(())
}

/// Starts from the guesses, and moves one weight by one for as long as that lowers the loss.
fn fit(steps: &[Step]) -> Result<()> {
    let file = fs::read_to_string(WEIGHTS)?;
    let guesses: Weights = file.lines().filter_map(row).map(|(feature, _, guess)| (feature, guess)).collect();
    let mut weights = guesses.clone();
    let (mut least, mut before) = (loss(steps, &weights, &guesses), f64::INFINITY);
    while least < before {
        before = least;
        for (&feature, change) in guesses.keys().filter(|&&it| it != "any").flat_map(|it| [(it, 1), (it, -1)]) {
            let mut moved = weights.clone();
            *moved.entry(feature).or_default() += change;
            let loss = loss(steps, &moved, &guesses);
            if loss < least {
                (weights, least) = (moved, loss);
            }
        }
    }
    let line = |line: &str| match row(line) {
        Some((feature, _, guess)) => format!("risk     {feature:24} {:4} {guess:4}\n", weights[feature]),
        None => format!("{line}\n"),
    };
    Ok(fs::write(WEIGHTS, file.lines().map(line).collect::<String>())?)
}

/// The logistic loss of each step's likeliest reading, and the pull of the guesses.
fn loss(steps: &[Step], weights: &Weights, guesses: &Weights) -> f64 {
    let of_step = |step: &Step| {
        let log_odds = (f64::from(likeliest(&step.readings, weights)?.0) + 0.5) / POINTS_PER_LOG_ODDS;
        Some(if step.risk.is_some() { MISS * (-log_odds).exp().ln_1p() } else { log_odds.exp().ln_1p() })
    };
    let distance: i32 = guesses.iter().map(|(feature, guess)| (weights[feature] - guess).pow(2)).sum();
    steps.iter().filter_map(of_step).sum::<f64>() + PULL * f64::from(distance)
}
