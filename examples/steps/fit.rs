//! Fits `data/weights/steps.txt`. A tick does not say which commit earned it, so each round credits the best one so far.

use std::collections::BTreeMap;

use super::fitting::{self, Problem, Weights};
use super::rows::Case;
use super::{Result, print_rates};

const TABLE: &str = "data/weights/steps.txt";
const FIELD: &str = "step";
/// Strong, since authors tick late or never, and a checklist is only one kind of note.
const PULL: f64 = 8.0;
const ROUNDS: usize = 3;
const FOLDS: usize = 5;
/// A repository with more items than this counts as if it had this many.
const MOST_OF_A_REPOSITORY: f64 = 60.0;

pub fn run(cases: &[Case]) -> Result<()> {
    let guesses = fitting::guesses(TABLE)?.remove(FIELD).unwrap_or_default();
    let mut features = cases.iter().flat_map(|case| &case.judged.candidates).flatten();
    if let Some(feature) = features.find(|feature| !guesses.contains_key(**feature)) {
        return Err(format!("{TABLE} lacks `{feature}`").into());
    }
    let by_repository: Vec<&[Case]> = cases.chunk_by(|a, b| a.repo == b.repo).collect();
    let mut scores = Vec::new();
    for fold in 0..FOLDS {
        let part = |is_out| by_repository.iter().enumerate().filter(move |(at, _)| (at % FOLDS == fold) == is_out);
        let weights = fit(&guesses, &part(false).map(|(_, cases)| *cases).collect::<Vec<_>>());
        let held_out = part(true).flat_map(|(_, cases)| *cases);
        scores.extend(held_out.map(|case| (case, best(case, &weights).map(|(score, _)| score))));
    }
    println!("Each repository scored by weights fitted without it, in {FOLDS} folds:");
    for margin in 0..=6 {
        let answers = scores.iter().map(|&(case, score)| (case.is_ticked, case.is_settled() || score >= Some(margin)));
        print_rates(&format!("margin {margin}"), answers);
    }
    Ok(fitting::rewrite(TABLE, &BTreeMap::from([(FIELD.to_owned(), fit(&guesses, &by_repository))]))?)
}

fn best<'a>(case: &'a Case, weights: &Weights) -> Option<(i32, &'a Vec<&'static str>)> {
    let score = |features: &[&str]| features.iter().map(|&feature| weights[feature]).sum();
    case.judged.candidates.iter().map(|features| (score(features), features)).max()
}

fn fit(guesses: &Weights, by_repository: &[&[Case]]) -> Weights {
    let index = |feature: &&str| guesses.keys().position(|name| name == feature);
    (0..ROUNDS).fold(guesses.clone(), |weights, _| {
        let problem = |case: &Case, among: usize| {
            let commit = best(case, &weights)?.1.iter().filter_map(index).collect();
            let options = vec![(commit, case.is_ticked), (Vec::new(), !case.is_ticked)];
            Some(Problem { options, importance: (MOST_OF_A_REPOSITORY / among as f64).min(1.0) })
        };
        let problems = by_repository.iter().flat_map(|cases| cases.iter().filter_map(|it| problem(it, cases.len())));
        fitting::fit(guesses, &problems.collect::<Vec<_>>(), PULL)
    })
}
