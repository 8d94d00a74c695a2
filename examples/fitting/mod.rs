//! Fits a table of `data/weights` by softmax regression, drawn towards the guesses in the table, and rounds the result.

use std::collections::BTreeMap;
use std::{fs, io};

const POINTS_PER_LOG_ODDS: f64 = 4.0;
const ROUNDS: usize = 60;

/// By feature.
pub type Weights = BTreeMap<String, i32>;

/// One choice: each option's features, as indexes into the guesses, and whether it is right. "None" has no features.
pub struct Problem {
    pub options: Vec<(Vec<usize>, bool)>,
    pub importance: f64,
}

/// The guesses of each field.
pub fn guesses(table: &str) -> io::Result<BTreeMap<String, Weights>> {
    let mut guesses = BTreeMap::<String, Weights>::new();
    for (field, feature, guess) in fs::read_to_string(table)?.lines().filter_map(row) {
        guesses.entry(field.to_owned()).or_default().insert(feature.to_owned(), guess);
    }
    Ok(guesses)
}

/// Puts the weights of each field into the table, and keeps its comments and guesses.
pub fn rewrite(table: &str, fitted: &BTreeMap<String, Weights>) -> io::Result<()> {
    let line = |line: &str| match row(line) {
        Some((field, feature, guess)) => format!("{field:8} {feature:22} {:4} {guess:4}\n", fitted[field][feature]),
        None => format!("{line}\n"),
    };
    fs::write(table, fs::read_to_string(table)?.lines().map(line).collect::<String>())
}

/// The field, the feature and the guess.
fn row(line: &str) -> Option<(&str, &str, i32)> {
    let [field, feature, _, guess] = line.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    Some((field, feature, guess.parse().ok()?))
}

/// Full-batch gradient descent, with a step for each weight that grows while its slope keeps its sign. `pull` says how
/// strongly a weight is drawn to its guess. A name in capitals is a threshold, and stays as guessed.
pub fn fit(guesses: &Weights, problems: &[Problem], pull: f64) -> Weights {
    let start: Vec<f64> = guesses.values().map(|&guess| f64::from(guess) / POINTS_PER_LOG_ODDS).collect();
    let (mut weights, mut steps) = (start.clone(), vec![0.1_f64; start.len()]);
    for _ in 0..ROUNDS {
        let mut slopes: Vec<f64> = weights.iter().zip(&start).map(|(weight, guess)| pull * (guess - weight)).collect();
        problems.iter().for_each(|problem| problem.add_slopes(&weights, &mut slopes));
        for ((weight, step), slope) in weights.iter_mut().zip(&mut steps).zip(slopes) {
            *step *= if slope * *step > 0.0 { 1.2 } else { -0.5 };
            *weight += *step;
        }
    }
    let rounded = weights.iter().map(|weight| (weight * POINTS_PER_LOG_ODDS).round() as i32);
    let mut fitted: Weights = guesses.keys().cloned().zip(rounded).collect();
    fitted.extend(guesses.clone().into_iter().filter(|(name, _)| name.starts_with(char::is_uppercase)));
    fitted
}

impl Problem {
    fn add_slopes(&self, weights: &[f64], slopes: &mut [f64]) {
        let mut odds = Vec::with_capacity(self.options.len());
        let (mut all, mut right) = (0.0, 0.0);
        for (features, is_right) in &self.options {
            let own = features.iter().fold(0.0, |sum, &feature| sum + weights[feature]).exp();
            all += own;
            right += if *is_right { own } else { 0.0 };
            odds.push(own);
        }
        for ((features, is_right), own) in self.options.iter().zip(odds) {
            let slope = self.importance * (if *is_right { own / right } else { 0.0 } - own / all);
            if slope.abs() > 1e-4 {
                features.iter().for_each(|&feature| slopes[feature] += slope);
            }
        }
    }
}
