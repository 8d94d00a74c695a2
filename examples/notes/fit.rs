//! Fits the weights by softmax regression, drawn towards the guesses beside them, and rounds them.
//!
//! In each note, the candidates of a field compete with each other and with "none", which scores zero.

use std::collections::BTreeMap;

use takeover::note_tuning::{Candidate, Choice, candidates, choose_by};

use super::fitting::{self, Problem, Weights};
use super::labels::{Example, Label};
use super::{Result, Tally};

const WEIGHTS: &str = "data/weights/note.txt";
/// How strongly a weight is drawn to its guess.
const PULL: f64 = 4.0;
const FOLDS: usize = 5;
/// Cross-validation shows what each of these values of `SURE` would give.
const LEVELS: [i32; 6] = [30, 40, 50, 55, 60, 70];
/// What an invented note counts for at first, beside a real one.
const INVENTED: f64 = 0.1;
/// It counts for more each time that the weights read it wrong, up to this many times.
const RETRIES: usize = 12;
/// How many points of confidence it should be from being read wrong.
const ROOM: i32 = 5;

struct Case<'a> {
    example: &'a Example,
    candidates: Vec<Candidate>,
    importance: f64,
}

pub fn run(real: &[Example], invented: &[Example]) -> Result<()> {
    let guesses = fitting::guesses(WEIGHTS)?;
    let (mut real, mut invented) = (cases(real, 1.0), cases(invented, INVENTED));
    let mut fitted = BTreeMap::new();
    println!("Each note scored by weights fitted without its repository, in {FOLDS} folds:");
    for (field, guesses) in &guesses {
        let (real, mut invented) =
            (real.remove(field.as_str()).unwrap_or_default(), invented.remove(field.as_str()).unwrap_or_default());
        let mut used = real.iter().flat_map(|case| &case.candidates).flat_map(|candidate| &candidate.features);
        if let Some(feature) = used.find(|feature| !guesses.contains_key(**feature)) {
            return Err(format!("{WEIGHTS} lacks `{field} {feature}`").into());
        }
        for _ in 0..RETRIES {
            let weights = fit(field, guesses, real.iter().chain(&invented));
            let misread = invented.iter_mut().filter(|case| !case.is_read_exactly(field, &weights));
            let retried = misread.map(|case| case.importance *= 1.8).count();
            fitted.insert(field.clone(), weights);
            if retried == 0 {
                break;
            }
        }
        let mut tally = Tally::default();
        let mut by_level = LEVELS.map(|level| (level, Tally::default()));
        for fold in 0..FOLDS {
            let part = |is_held_out| real.iter().filter(move |case| (case.fold() == fold) == is_held_out);
            let weights = fit(field, guesses, part(false).chain(&invented));
            for case in part(true) {
                let (label, choice) = (case.example.label(field), case.choose(&weights));
                tally.add(label, answer(choice.as_ref().filter(|it| it.is_sure(field))));
                for (level, tally) in &mut by_level {
                    tally.add(label, answer(choice.as_ref().filter(|it| it.beats_none && it.confidence >= *level)));
                }
            }
        }
        tally.print(field);
        if guesses.contains_key("SURE") {
            by_level.iter().for_each(|(level, tally)| tally.print(&format!("  with SURE {level}")));
        }
    }
    Ok(fitting::rewrite(WEIGHTS, &fitted)?)
}

fn cases(examples: &[Example], importance: f64) -> BTreeMap<&'static str, Vec<Case<'_>>> {
    let mut cases = BTreeMap::<_, Vec<_>>::new();
    for example in examples {
        for (field, candidates) in candidates(&example.text) {
            cases.entry(field).or_default().push(Case { example, candidates, importance });
        }
    }
    cases
}

fn answer<'a>(choice: Option<&Choice<'a>>) -> Option<(usize, &'a str)> {
    choice.map(|it| (it.best.line, it.best.value.as_str()))
}

impl Case<'_> {
    /// The notes of one repository share a fold.
    fn fold(&self) -> usize {
        self.example.name.bytes().map(usize::from).sum::<usize>() % FOLDS
    }

    fn choose(&self, weights: &Weights) -> Option<Choice<'_>> {
        choose_by(&self.candidates, |it| it.features.iter().filter_map(|&feature| weights.get(feature)).sum())
    }

    fn is_read_exactly(&self, field: &str, weights: &Weights) -> bool {
        let label = self.example.label(field);
        // Notes that differ a little from an invented one should be read like it.
        let room = if *label == Label::Nothing { ROOM } else { -ROOM };
        let choice = self.choose(weights).filter(|it| it.beats_none);
        let choice = choice.filter(|it| Choice { confidence: it.confidence + room, ..*it }.is_sure(field));
        let is_exact = |(line, value)| label.accepts(line, value, 0);
        *label == Label::Undecided || answer(choice.as_ref()).map_or(*label == Label::Nothing, is_exact)
    }

    fn problems(&self, field: &str, names: &[&String]) -> Vec<Problem> {
        // Only a step's main line has the later steps after it.
        let label = &if field == "step" { self.example.label(field).main() } else { self.example.label(field).clone() };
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

fn fit<'a>(field: &str, guesses: &Weights, cases: impl Iterator<Item = &'a Case<'a>>) -> Weights {
    let names: Vec<&String> = guesses.keys().collect();
    let problems: Vec<Problem> = cases.flat_map(|case| case.problems(field, &names)).collect();
    fitting::fit(guesses, &problems, PULL)
}
