//! Adds up the weights of a candidate's features. `data/secrets/weights.txt` says what each feature means.

use std::ops::BitOr;

use super::lanes::each;

include!(concat!(env!("OUT_DIR"), "/features.rs"));

/// From this score a candidate is a finding.
pub const POSSIBLE: i32 = 0;
/// From this score it is a sure one, unless it is a stock login.
pub const SURE: i32 = 10;

/// A column of the weights: three ways to read a candidate, and the question whether it is a stock login.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    Password,
    Key,
    Token,
    Stock,
}

/// A set of features.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Features([u64; WEIGHTS.len().div_ceil(64)]);

impl Features {
    pub(super) fn add(&mut self, feature: Feature) {
        self.note(feature, true);
    }

    /// Adds the feature if it holds.
    pub(super) fn note(&mut self, feature: Feature, holds: bool) {
        self.0[feature as usize / 64] |= u64::from(holds) << (feature as usize % 64);
    }

    pub(super) fn remove(&mut self, feature: Feature) {
        self.0[feature as usize / 64] &= !(1 << (feature as usize % 64));
    }

    pub(super) fn has(&self, feature: Feature) -> bool {
        self.0[feature as usize / 64] >> (feature as usize % 64) & 1 == 1
    }

    #[inline(always)]
    pub(super) fn has_any(&self, features: &[Feature]) -> bool {
        features.iter().any(|&feature| self.has(feature))
    }

    /// The place of each feature among the weights.
    pub fn rows(self) -> impl Iterator<Item = usize> {
        self.0.into_iter().enumerate().flat_map(|(index, bits)| {
            let remaining = std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
            remaining.take_while(|&bits| bits != 0).map(move |bits| index * 64 + bits.trailing_zeros() as usize)
        })
    }

    pub fn score(self, column: Column) -> i32 {
        let weight = |row: usize| i32::from(WEIGHTS[row][column as usize]);
        weight(Feature::Always as usize) + self.rows().map(weight).sum::<i32>()
    }

    /// Whether a reading blocks.
    pub(super) fn is_sure(self, column: Column) -> bool {
        self.score(column) >= SURE && self.score(Column::Stock) < 0
    }
}

impl BitOr for Features {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(each(|index| self.0[index] | other.0[index]))
    }
}

impl BitOr<Feature> for Features {
    type Output = Self;

    fn bitor(mut self, feature: Feature) -> Self {
        self.add(feature);
        self
    }
}
