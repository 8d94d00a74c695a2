//! Scores the note reader on labelled public notes, and fits its weights.
//!
//! ```text
//! cargo run --example notes -- CLONES [score | misses | invented | set-aside | fit]
//! ```
//!
//! `CLONES` holds a clone of each repository of `data/labels/notes.tsv`, named `OWNER+NAME`.
#![allow(clippy::print_stdout, reason = "a tool for contributors")]

#[path = "../fitting/clones.rs"]
mod clones;
mod fit;
#[path = "../fitting/mod.rs"]
mod fitting;
#[path = "../fitting/labelled_notes.rs"]
mod labelled_notes;
mod labels;

use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;

use labels::{Example, Label};
use takeover::note_tuning::{Candidate, Item, candidates, read};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const USAGE: &str = "usage: cargo run --example notes -- CLONES [score | misses | invented | set-aside | fit]";

fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1);
    let clones = arguments.next().ok_or(USAGE)?;
    let real = |split| labels::real(Path::new(&clones), split);
    match arguments.next().as_deref().unwrap_or("score") {
        "score" => score(&real("tuning")?, false),
        "misses" => score(&real("tuning")?, true),
        "invented" => score(&labels::invented()?, true),
        "set-aside" => score(&real("set-aside")?, false),
        "fit" => fit::run(&real("tuning")?, &labels::invented()?)?,
        _ => return Err(USAGE.into()),
    }
    Ok(())
}

/// How many answers were right, wrong or withheld.
#[derive(Default)]
struct Tally {
    right: usize,
    wrong: usize,
    withheld: usize,
}

impl Tally {
    /// Counts an answer, which is its line and its value, and says whether it was right.
    fn add(&mut self, label: &Label, answer: Option<(usize, &str)>) -> bool {
        let is_right = answer.map_or(*label == Label::Nothing, |(line, value)| label.accepts(line, value, 2));
        match (label, answer) {
            (Label::Undecided, _) => return true,
            _ if is_right => self.right += 1,
            (_, Some(_)) => self.wrong += 1,
            (_, None) => self.withheld += 1,
        }
        is_right
    }

    fn print(&self, name: &str) {
        let total = self.right + self.wrong + self.withheld;
        let share = |count: usize| format!("{count:3} ({:2.0}%)", 100.0 * count as f64 / total.max(1) as f64);
        let (right, wrong, withheld) = (share(self.right), share(self.wrong), share(self.withheld));
        println!("{name:18} of {total:3}: right {right}, wrong {wrong}, none given {withheld}");
    }
}

/// Of a field that is a list, the first item is judged, since the brief shows that one.
fn score(examples: &[Example], show_misses: bool) {
    let mut tallies = BTreeMap::<String, Tally>::new();
    for example in examples {
        let note = read(&example.text).unwrap_or_default();
        let first = |items: &[Item]| items.first().map(|item| (item.line, item.text.clone()));
        for (field, answer) in [
            ("branch", note.branch.map(|name| (0, name))),
            ("head", note.head.map(|id| (0, id))),
            ("step", first(&note.next)),
            ("status", first(note.status.as_slice())),
            ("blocker", first(&note.blockers)),
            ("warning", first(&note.do_not_redo).or(first(&note.warnings))),
            ("question", first(&note.questions)),
        ] {
            let (label, answer) = (example.label(field), answer.as_ref().map(|(line, value)| (*line, value.as_str())));
            if !tallies.entry(field.into()).or_default().add(label, answer) && show_misses {
                println!("{field}\t{}\t{label:?}\t{answer:?}", example.name);
                explain(example, field);
            }
            if field == "step" {
                let language = if example.language == "en" { "step, English" } else { "step, not English" };
                tallies.entry(language.into()).or_default().add(label, answer);
                tallies.entry("step, main line".into()).or_default().add(&label.main(), answer);
            }
        }
    }
    tallies.iter().for_each(|(name, tally)| tally.print(name));
}

/// Prints the best candidate of a scored field, and the best of those that the label accepts.
fn explain(example: &Example, field: &str) {
    let all = candidates(&example.text).into_iter().find(|(name, _)| *name == field).unwrap_or_default().1;
    let is_labelled = |it: &&Candidate| example.label(field).accepts(it.line, &it.value, 0);
    let best = all.iter().rev().max_by_key(|it| it.score(field));
    for (name, it) in [("best", best), ("labelled", all.iter().filter(is_labelled).max_by_key(|it| it.score(field)))] {
        it.inspect(|it| println!("  {name} line {} scores {}: {}", it.line, it.score(field), it.features.join(" ")));
    }
}
