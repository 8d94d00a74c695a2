//! Scores how well finished steps are recognised, and fits the weights of that judgement.
//!
//! ```text
//! cargo run --example steps -- CLONES [score | misses | set-aside | fit]
//! ```
//!
//! `CLONES` holds a clone of each repository of `data/labels/checklists.tsv`, named `OWNER+NAME`. A row there is two
//! successive versions of a checklist, so the labels are the ticks of the project's own authors.
#![allow(clippy::print_stdout, reason = "a tool for contributors")]

mod fit;
#[path = "../fitting/mod.rs"]
mod fitting;
mod rows;

use std::error::Error;
use std::path::Path;

use rows::Case;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const USAGE: &str = "usage: cargo run --example steps -- CLONES [score | misses | set-aside | fit]";

fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1);
    let clones = arguments.next().ok_or(USAGE)?;
    let cases = |split| rows::cases(Path::new(&clones), split);
    match arguments.next().as_deref().unwrap_or("score") {
        "score" => score(&cases("tuning")?),
        "misses" => list_misses(&cases("tuning")?),
        "set-aside" => score(&cases("set-aside")?),
        "fit" => fit::run(&cases("tuning")?)?,
        _ => return Err(USAGE.into()),
    }
    Ok(())
}

fn score(cases: &[Case]) {
    print_rates("in all", cases.iter().map(|case| (case.is_ticked, case.judged.is_done)));
    print_rates("by git alone", cases.iter().map(|case| (case.is_ticked, case.is_settled())));
}

fn list_misses(cases: &[Case]) {
    for case in cases.iter().filter(|case| case.is_ticked != case.judged.is_done) {
        let harm = if case.is_ticked { "ordered again" } else { "skipped" };
        println!("{harm:13} {}: {}", case.repo, case.text);
    }
}

/// Takes for each item whether it was ticked, and whether it was taken for done.
fn print_rates(name: &str, answers: impl Iterator<Item = (bool, bool)>) {
    let answers: Vec<_> = answers.collect();
    let rate = |ticked: bool| {
        let count = |done: bool| answers.iter().filter(|&&answer| answer == (ticked, done)).count();
        let (done, all) = (count(true), count(true) + count(false));
        format!("{done} of {all} ({:.1}%)", 100.0 * done as f64 / all.max(1) as f64)
    };
    println!("{name}: ticked and seen as done {}, open and taken for done {}", rate(true), rate(false));
}
