//! Fits the weights by softmax regression, drawn towards the guesses beside them, and rounds them.
//!
//! In each note, the candidates of a field compete with each other and with "none", which scores zero.

use std::collections::BTreeMap;
use std::fs;

use takeover::note_tuning::{Candidate, candidates, choose_by};

use super::labels::{Example, Label};
use super::{Result, Tally};

const WEIGHTS: &str = "data/weights/note.txt";
const POINTS_PER_LOG_ODDS: f64 = 4.0;
/// How strongly a weight is drawn to its guess.
const PULL: f64 = 1.5;
const ROUNDS: usize = 60;
const FOLDS: usize = 5;
/// An invented note counts for more each time that the weights read it wrong, up to this many times.
const RETRIES: usize = 9;

type Weights = BTreeMap<String, i32>;

struct Case<'a> {
    example: &'a Example,
    candidates: Vec<Candidate>,
    importance: f64,
}

/// One choice, with features as indexes. The option without any is "none".
struct Problem {
    options: Vec<(Vec<usize>, bool)>,
    importance: f64,
}

pub fn run(real: &[Example], invented: &[Example]) -> Result<()> {
    let file = fs::read_to_string(WEIGHTS)?;
    let mut guesses = BTreeMap::<&str, Weights>::new();
    for (field, feature, guess) in file.lines().filter_map(row) {
        guesses.entry(field).or_default().insert(feature.to_owned(), guess);
    }
    let (mut real, mut invented) = (cases(real), cases(invented));
    let mut fitted = BTreeMap::new();
    println!("Each note scored by weights fitted without it, in {FOLDS} folds:");
    for (field, guesses) in &guesses {
        let (real, mut invented) = (real.remove(field).unwrap_or_default(), invented.remove(field).unwrap_or_default());
        let mut used = real.iter().flat_map(|case| &case.candidates).flat_map(|candidate| &candidate.features);
        if let Some(feature) = used.find(|feature| !guesses.contains_key(**feature)) {
            return Err(format!("{WEIGHTS} lacks `{field} {feature}`").into());
        }
        for _ in 0..RETRIES {
            let weights = fit(field, guesses, real.iter().chain(&invented));
            let misread = invented.iter_mut().filter(|case| !case.judge(field, &weights, &mut Tally::default(), 0));
            let retried = misread.map(|case| case.importance *= 1.8).count();
            fitted.insert(*field, weights);
            if retried == 0 {
                break;
            }
        }
        let mut tally = Tally::default();
        for fold in 0..FOLDS {
            let part = |is_held_out| real.iter().enumerate().filter(move |(at, _)| (at % FOLDS == fold) == is_held_out);
            let weights = fit(field, guesses, part(false).map(|(_, case)| case).chain(&invented));
            part(true).for_each(|(_, case)| _ = case.judge(field, &weights, &mut tally, 2));
        }
        tally.print(field);
    }
    let line = |line: &str| match row(line) {
        Some((field, feature, guess)) => format!("{field:8} {feature:22} {:4} {guess:4}\n", fitted[field][feature]),
        None => format!("{line}\n"),
    };
    Ok(fs::write(WEIGHTS, file.lines().map(line).collect::<String>())?)
}

/// The field, the feature and the guess.
fn row(line: &str) -> Option<(&str, &str, i32)> {
    let [field, feature, _, guess] = line.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    Some((field, feature, guess.parse().ok()?))
}

fn cases(examples: &[Example]) -> BTreeMap<&'static str, Vec<Case<'_>>> {
    let mut cases = BTreeMap::<_, Vec<_>>::new();
    for example in examples {
        for (field, candidates) in candidates(&example.text) {
            cases.entry(field).or_default().push(Case { example, candidates, importance: 1.0 });
        }
    }
    cases
}

impl Case<'_> {
    /// Counts the answer that `weights` give, and says whether it is right to within `slack` lines.
    fn judge(&self, field: &str, weights: &Weights, tally: &mut Tally, slack: usize) -> bool {
        let score = |candidate: &Candidate| candidate.features.iter().filter_map(|&it| weights.get(it)).sum();
        let choice = choose_by(field, &self.candidates, score).filter(|choice| choice.is_sure);
        let (label, answer) = (self.example.label(field), choice.map(|it| (it.best.line, it.best.value.as_str())));
        let is_close = |(line, value)| *label == Label::Undecided || label.accepts(line, value, slack);
        tally.add(label, answer) && answer.is_none_or(is_close)
    }

    fn problems(&self, field: &str, names: &[&String]) -> Vec<Problem> {
        let label = self.example.label(field);
        let is_right = |it: &Candidate, slack| label.accepts(it.line, &it.value, slack);
        let slack = if self.candidates.iter().any(|it| is_right(it, 0)) { 0 } else { 2 };
        let problem = |candidates: &[Candidate], importance| {
            let index = |feature: &&str| names.binary_search_by(|name| name.as_str().cmp(feature)).ok();
            let option = |it: &Candidate| (it.features.iter().filter_map(index).collect(), is_right(it, slack));
            let mut options: Vec<_> = candidates.iter().map(option).collect();
            options.push((Vec::new(), options.iter().all(|(_, is_right)| !is_right)));
            options.sort_unstable();
            options.dedup();
            Problem { options, importance }
        };
        match label {
            Label::Undecided => Vec::new(),
            // Several lines often tell the status well, so one that is out of reach does not make the others wrong.
            Label::Lines(_) if field == "status" && !self.candidates.iter().any(|it| is_right(it, 2)) => Vec::new(),
            // Any number of lines may be warnings, so each is a choice of its own.
            _ if field == "warning" => self.candidates.chunks(1).map(|one| problem(one, 0.4)).collect(),
            _ => vec![problem(&self.candidates, self.importance)],
        }
    }
}

/// Full-batch gradient descent, with a step for each weight that grows while its slope keeps its sign.
fn fit<'a>(field: &str, guesses: &Weights, cases: impl Iterator<Item = &'a Case<'a>>) -> Weights {
    let names: Vec<&String> = guesses.keys().collect();
    let problems: Vec<Problem> = cases.flat_map(|case| case.problems(field, &names)).collect();
    let start: Vec<f64> = guesses.values().map(|&guess| f64::from(guess) / POINTS_PER_LOG_ODDS).collect();
    let (mut weights, mut steps) = (start.clone(), vec![0.1_f64; start.len()]);
    for _ in 0..ROUNDS {
        let mut slopes: Vec<f64> = weights.iter().zip(&start).map(|(weight, guess)| PULL * (guess - weight)).collect();
        problems.iter().for_each(|problem| problem.add_slopes(&weights, &mut slopes));
        for ((weight, step), slope) in weights.iter_mut().zip(&mut steps).zip(slopes) {
            *step *= if slope * *step > 0.0 { 1.2 } else { -0.5 };
            *weight += *step;
        }
    }
    let rounded = weights.iter().map(|weight| (weight * POINTS_PER_LOG_ODDS).round() as i32);
    let mut fitted: Weights = names.into_iter().cloned().zip(rounded).collect();
    fitted.extend(guesses.get_key_value("MARGIN").map(|(name, &margin)| (name.clone(), margin)));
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
