//! The labelled notes: real ones from their clones, and invented ones.

use std::fs;
use std::path::Path;

use super::Result;
use super::labelled_notes::{self, LabelledNote};

const FIELDS: [&str; 7] = ["branch", "head", "step", "status", "blocker", "warning", "question"];

#[derive(Clone, Debug, PartialEq)]
pub enum Label {
    Undecided,
    /// The note states none.
    Nothing,
    Value(String),
    /// First and last lines.
    Lines(Vec<(usize, usize)>),
}

pub struct Example {
    pub name: String,
    pub language: String,
    pub text: String,
    /// In the order of `FIELDS`.
    labels: Vec<Label>,
}

impl Label {
    fn parse(field: &str, text: &str) -> Result<Label> {
        let range = |range: &str| -> Result<_> {
            let (first, last) = range.split_once('-').unwrap_or((range, range));
            Ok((first.trim().parse()?, last.trim().parse()?))
        };
        Ok(match (text, field) {
            ("?", _) => Label::Undecided,
            ("-", _) => Label::Nothing,
            (_, "branch" | "head") => Label::Value(text.to_owned()),
            _ => Label::Lines(text.split(',').map(range).collect::<Result<_>>()?),
        })
    }

    /// Without the lines that only repeat the first.
    pub fn main(&self) -> Label {
        match self {
            Label::Lines(ranges) => Label::Lines(ranges.iter().take(1).copied().collect()),
            other => other.clone(),
        }
    }

    /// Whether an answer has the labelled value, or lies within `slack` lines of a labelled one.
    pub fn accepts(&self, line: usize, value: &str, slack: usize) -> bool {
        match self {
            Label::Undecided | Label::Nothing => false,
            Label::Value(labelled) => labelled == value,
            Label::Lines(ranges) => ranges.iter().any(|&(first, last)| line + slack >= first && line <= last + slack),
        }
    }
}

impl Example {
    fn new(name: &str, language: &str, text: String, labels: &[&str]) -> Result<Example> {
        let labels = FIELDS.iter().zip(labels).map(|(field, label)| Label::parse(field, label));
        let labels = labels.collect::<Result<_>>().map_err(|error| format!("a label of {name}: {error}"))?;
        Ok(Example { name: name.to_owned(), language: language.to_owned(), text, labels })
    }

    pub fn label(&self, field: &str) -> &Label {
        FIELDS.iter().position(|&it| it == field).and_then(|index| self.labels.get(index)).unwrap_or(&Label::Undecided)
    }
}

/// The notes of one split.
pub fn real(clones: &Path, split: &str) -> Result<Vec<Example>> {
    let example = |note: LabelledNote| {
        let labels: Vec<&str> = note.labels.iter().map(String::as_str).collect();
        let (language, labels) = labels.split_first().ok_or_else(|| format!("too few columns: {}", note.repository))?;
        Example::new(&note.repository, language, note.text, labels)
    };
    labelled_notes::read("data/labels/notes.tsv", clones, split)?.into_iter().map(example).collect()
}

pub fn invented() -> Result<Vec<Example>> {
    let example = |case: &str| {
        let (labels, text) = case.split_once('\n').ok_or("an invented note has no text")?;
        Example::new(&format!("{text:?}"), "en", text.to_owned(), &labels.split(' ').collect::<Vec<_>>())
    };
    fs::read_to_string("data/labels/layouts.txt")?.split("\n%% ").skip(1).map(example).collect()
}
