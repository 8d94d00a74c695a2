//! Tables of small integer weights, as in `data/weights`. A line is a field, a feature, its weight, and the guess that
//! fitting starts from. Four points are one unit of log-odds.

use std::collections::HashMap;

use once_cell::sync::OnceCell;

/// Lists the features that hold: `features! { "numbered" => kind == Numbered, ... }`.
macro_rules! features {
    ($($name:literal => $holds:expr),* $(,)?) => {
        [$(($name, $holds)),*].into_iter().filter_map(|(name, holds): (&'static str, bool)| holds.then_some(name))
    };
}
pub(crate) use features;

pub struct Weights {
    text: &'static str,
    /// By field and feature. Parsed on first use, so that a table costs nothing at start-up.
    rows: OnceCell<Rows>,
}

type Rows = HashMap<(&'static str, &'static str), i32>;

impl Weights {
    pub const fn new(text: &'static str) -> Weights {
        Weights { text, rows: OnceCell::new() }
    }

    fn rows(&self) -> &Rows {
        self.rows.get_or_init(|| {
            let row = |line: &'static str| {
                let mut columns = line.split_ascii_whitespace();
                Some(((columns.next()?, columns.next()?), columns.next()?.parse().ok()?))
            };
            self.text.lines().filter(|line| !line.starts_with('#')).filter_map(row).collect()
        })
    }

    #[cfg(test)]
    pub fn features(&self, field: &str) -> impl Iterator<Item = &'static str> {
        self.rows().keys().filter(move |row| row.0 == field).map(|row| row.1)
    }

    /// Zero for a feature that the table lacks.
    pub fn of(&self, field: &str, feature: &str) -> i32 {
        self.rows().get(&(field, feature)).copied().unwrap_or(0)
    }

    pub fn sum(&self, field: &str, features: &[&str]) -> i32 {
        features.iter().map(|feature| self.of(field, feature)).sum()
    }
}
