//! Tables of small integer weights, as in `data/weights`. A line is a field, a feature, its weight, and the guess that
//! fitting starts from. Four points are one unit of log-odds.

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
    /// Sorted by [`key`]. Parsed on first use, so that a table costs nothing at start-up.
    rows: OnceCell<Vec<(u64, i32)>>,
}

/// An FNV-1a hash, since numbers sort many times faster than names, and hooks sort them at every run.
fn key(field: &str, feature: &str) -> u64 {
    let add = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    feature.bytes().fold(add(field.bytes().fold(0xcbf2_9ce4_8422_2325, add), b' '), add)
}

/// The field, the feature and the weight.
fn row(line: &str) -> Option<(&str, &str, i32)> {
    fn column(text: &str) -> Option<(&str, &str)> {
        let text = text.trim_ascii_start();
        text.split_at_checked(text.bytes().position(|byte| byte == b' ')?)
    }
    let (field, rest) = column(line).filter(|_| !line.starts_with('#'))?;
    let (feature, rest) = column(rest)?;
    Some((field, feature, column(rest)?.0.parse().ok()?))
}

impl Weights {
    pub const fn new(text: &'static str) -> Weights {
        Weights { text, rows: OnceCell::new() }
    }

    fn rows(&self) -> &[(u64, i32)] {
        self.rows.get_or_init(|| {
            let keyed = |(field, feature, weight)| (key(field, feature), weight);
            let mut rows: Vec<_> = self.text.lines().filter_map(row).map(keyed).collect();
            rows.sort_unstable();
            rows
        })
    }

    #[cfg(test)]
    pub fn features(&self, field: &str) -> impl Iterator<Item = &'static str> {
        self.text.lines().filter_map(row).filter(move |row| row.0 == field).map(|row| row.1)
    }

    /// Zero for a feature that the table lacks.
    pub fn of(&self, field: &str, feature: &str) -> i32 {
        let rows = self.rows();
        rows.binary_search_by_key(&key(field, feature), |row| row.0).map_or(0, |index| rows[index].1)
    }

    pub fn sum(&self, field: &str, features: &[&str]) -> i32 {
        features.iter().map(|feature| self.of(field, feature)).sum()
    }
}
