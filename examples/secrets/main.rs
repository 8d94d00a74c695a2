//! Scores the scanner on labelled cases, and fits its weights to them. Run it from the project's root.

#![allow(clippy::print_stdout, reason = "a tool for contributors, which only reports")]

mod cases;
#[path = "../fitting/clones.rs"]
mod clones;
mod fit;
mod letters;
mod repositories;
mod score;

use std::error::Error;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use clap::Parser;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const CASES: &str = "tests/cases/secrets";
const HELD_OUT: &str = "tests/cases/secrets/held-out";
const LETTERS: &str = "data/secrets/letters.txt";
const WEIGHTS: &str = "data/secrets/weights.txt";
/// Scoring fills the templates with other values than fitting does.
const SCORING_SEEDS: Range<u64> = 0..10;
const FITTING_SEEDS: Range<u64> = 10..14;

#[derive(Parser)]
enum Command {
    /// Print the percentage of each category that is seen / blocked / hidden whole
    Score {
        /// Files of cases [default: the project's, held-out ones included]
        files: Vec<PathBuf>,
        /// Show each case that goes wrong, with its features
        #[arg(long)]
        mistakes: bool,
    },
    /// Count the public repositories whose guarded files would be blocked
    Real {
        /// A folder with a clone of each, named OWNER+NAME
        clones: PathBuf,
        #[arg(default_value = "tuning", value_parser = ["tuning", "set-aside"])]
        split: String,
        /// Show the place, the shape and the features of each value that blocks
        #[arg(long)]
        findings: bool,
    },
    /// Move the weights in data/secrets/weights.txt to suit the cases
    Fit {
        /// Also fit to the tuning repositories, which keeps false alarms rare
        #[arg(long)]
        clones: Option<PathBuf>,
        /// Files of cases [default: the project's, but for the held-out ones]
        files: Vec<PathBuf>,
    },
    /// Count which letters follow which, and write data/secrets/letters.txt
    Letters {
        /// One folder of prose for each project
        #[arg(required = true)]
        projects: Vec<PathBuf>,
    },
}

fn main() -> Result<()> {
    let table = fs::read_to_string(WEIGHTS)?;
    let rows = || table.lines().filter(|line| is_row(line)).map(|line| line.split_whitespace());
    let names: Vec<&str> = rows().filter_map(|mut fields| fields.next()).collect();
    match Command::parse() {
        Command::Real { clones, split, findings } => repositories::score(&clones, &split, findings.then_some(&names))?,
        Command::Score { files, mistakes } => {
            for path in or_default(files, &[CASES, HELD_OUT]) {
                let cases = read(&path, SCORING_SEEDS)?;
                let outcomes: Vec<_> = cases.iter().map(|case| (case, score::outcome(case))).collect();
                println!("{}\n  {}", path.display(), score::summary(&outcomes));
                print!("{}", if mistakes { score::mistakes(&outcomes, &names) } else { String::new() });
            }
        }
        Command::Fit { clones, files } => {
            let (mut demands, share) = (Vec::new(), 1.0 / FITTING_SEEDS.count() as f64);
            for path in or_default(files, &[CASES]) {
                demands.extend(read(&path, FITTING_SEEDS)?.iter().flat_map(|case| fit::of_case(case, share)));
            }
            if let Some(clones) = clones {
                repositories::each(&clones, "tuning", |_, files| demands.extend(files.iter().flat_map(fit::of_real)))?;
            }
            let numbers = rows().map(|fields| fields.skip(1).map_while(|field| field.parse().ok()).collect::<Vec<_>>());
            let start = numbers
                .map(|row| row.try_into().map_err(|_| "a row needs four weights"))
                .collect::<std::result::Result<_, _>>()?;
            fs::write(WEIGHTS, with_weights(&table, &fit::fit(&demands, &start)))?;
        }
        Command::Letters { projects } => fs::write(LETTERS, letters::table(&projects))?,
    }
    Ok(())
}

/// After a change that scores better, raise the floors and lower the ceilings to its figures.
#[test]
fn the_tuning_cases_score_no_worse_than_before() -> Result<()> {
    // The least percentages seen and blocked, and for harmless text the most.
    let floors = [("token", 99.9, 99.9), ("credential", 98.4, 91.4), ("password", 96.4, 87.9), ("path", 100.0, 100.0)];
    let ceilings = [("low", 100.0, 0.0), ("clean", 4.4, 0.15)];
    let mut cases = Vec::new();
    for path in or_default(Vec::new(), &[CASES]) {
        cases.extend(read(&path, 0..3)?);
    }
    let outcomes: Vec<_> = cases.iter().map(|case| (case, score::outcome(case))).collect();
    let shares = |category| {
        (score::share(&outcomes, category, |it| it.seen), score::share(&outcomes, category, |it| it.blocked))
    };
    let is_high = floors
        .iter()
        .all(|&(category, seen, blocked)| shares(category).0 >= Some(seen) && shares(category).1 >= Some(blocked));
    let is_low = ceilings
        .iter()
        .all(|&(category, seen, blocked)| shares(category).0 <= Some(seen) && shares(category).1 <= Some(blocked));
    assert!(is_high && is_low, "{}", score::summary(&outcomes));
    Ok(())
}

fn or_default(mut files: Vec<PathBuf>, folders: &[&str]) -> Vec<PathBuf> {
    for folder in if files.is_empty() { folders } else { &[] } {
        let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        files.extend(paths.filter(|path| path.extension().is_some_and(|extension| extension == "txt")));
    }
    files.sort();
    files
}

fn read(path: &Path, seeds: Range<u64>) -> Result<Vec<cases::Case>> {
    let cases = fs::read_to_string(path).map_err(|error| error.to_string()).and_then(|file| cases::parse(&file, seeds));
    Ok(cases.map_err(|problem| format!("{}: {problem}", path.display()))?)
}

fn is_row(line: &str) -> bool {
    line.starts_with(|first: char| first.is_ascii_uppercase())
}

/// The table with other numbers, and its comments as they are.
fn with_weights(table: &str, weights: &fit::Weights) -> String {
    let mut weights = weights.iter();
    let rewritten = table.lines().map(|line| match is_row(line).then(|| weights.next()).flatten() {
        Some([password, key, token, stock]) => {
            let name = line.split(' ').next().unwrap_or_default();
            let comment = line.find("  #").map_or("", |at| &line[at..]);
            format!("{name:<19}{password:>3}{key:>5}{token:>5}{stock:>5}{comment}\n")
        }
        None => format!("{line}\n"),
    });
    rewritten.collect()
}
