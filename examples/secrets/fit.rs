//! Moves the weights one step at a time, for as long as a step gains more on the cases than it costs.
//!
//! The cost grows with the square of a weight's distance from where it started, so a few cases cannot carry it far.

use std::collections::BTreeMap;
use std::ops::Range;

use takeover::secrets_tuning::{self as scanner, Column, POSSIBLE, SURE};

use crate::cases::Case;
use crate::repositories::File;

pub type Weights = Vec<[i32; 4]>;

/// What it costs to move a weight by one. A case that is plainly wrong costs about three.
const STIFFNESS: f64 = 1.2;
/// A push that is blocked for nothing weighs this many missed secrets.
const FALSE_BLOCK: f64 = 7.0;
/// One value in a real file weighs this many written cases.
const REAL: f64 = 8.0;
/// Harmless values in real files are held this far below a block, since those in unseen files scatter around them.
const MARGIN: i32 = 4;
const FALSE_MENTION: f64 = 0.35;
/// The row of the feature that every reading has.
const ALWAYS: usize = 0;

/// A column, and the rows of the features.
type Sum = (usize, Vec<usize>);

/// The best of some sums should reach each threshold, or stay below it.
pub struct Demand {
    sums: Vec<Sum>,
    reach: bool,
    /// Each with how much it counts.
    thresholds: Vec<(i32, f64)>,
}

impl Demand {
    fn loss(&self, weights: &Weights) -> f64 {
        let total = |(column, rows): &Sum| rows.iter().map(|&row| weights[row][*column]).sum::<i32>();
        let best = self.sums.iter().map(total).max().unwrap_or(0);
        let of_threshold = |&(threshold, weight): &(i32, f64)| {
            let above = f64::from(best - threshold) + 0.5;
            let shortfall = if self.reach { -above } else { above };
            // The outer logarithm keeps a hopeless case from dragging the weights along.
            weight * 2.0 * (shortfall * 0.7 + 1.0).exp().ln_1p().ln_1p()
        };
        self.thresholds.iter().map(of_threshold).sum()
    }
}

fn sum(column: Column, features: scanner::Features) -> Sum {
    (column as usize, features.rows().chain([ALWAYS]).collect())
}

/// In a real file, what blocks and is not labelled harmless should go on blocking, and nothing else should begin to.
pub fn of_real(file: &File) -> Vec<Demand> {
    let secrets: Vec<_> = file.blocking().filter(|it| !file.is_harmless_at(it.range.start)).collect();
    let mut by_value = BTreeMap::<(usize, bool), Vec<Sum>>::new();
    for scanner::Reading { value, column, features, in_its_place } in scanner::readings(&file.text) {
        let secret = secrets.iter().find(|it| it.range.start < value.end && value.start < it.range.end);
        if features.score(column) >= POSSIBLE - SURE && in_its_place.score(Column::Stock) < 0 {
            let place = secret.map_or((value.start, false), |it| (it.range.start, true));
            by_value.entry(place).or_default().push(sum(column, features));
        }
    }
    let mut by_sums: Vec<_> = by_value.into_iter().map(|((_, is_secret), sums)| (sums, is_secret)).collect();
    by_sums.sort();
    by_sums.dedup();
    let threshold = |reach| if reach { SURE } else { SURE - MARGIN };
    by_sums
        .into_iter()
        .map(|(sums, reach)| Demand { sums, reach, thresholds: vec![(threshold(reach), REAL)] })
        .collect()
}

/// `share` is how much the case counts: one over the number of times that its template was filled.
pub fn of_case(case: &Case, share: f64) -> Vec<Demand> {
    let readings = scanner::readings(&case.text);
    let mut by_value = BTreeMap::<(usize, usize), Vec<Sum>>::new();
    let (mut right, mut stock) = (Vec::new(), None);
    let overlaps = |value: &Range<usize>| value.start < case.value.end && case.value.start < value.end;
    for scanner::Reading { value, column, features, in_its_place } in readings {
        if !overlaps(&value) {
            by_value.entry((value.start, value.end)).or_default().push(sum(column, features));
        } else if value.start.abs_diff(case.value.start) + value.end.abs_diff(case.value.end) <= 8 {
            right.push(sum(column, features));
            stock = stock.max(Some((features.score(column), sum(Column::Stock, in_its_place))));
        }
    }
    let demand = |sums, reach, thresholds: &[(i32, f64)]| Demand {
        sums,
        reach,
        thresholds: thresholds.iter().map(|&(threshold, weight)| (threshold, weight * share)).collect(),
    };
    let wrong =
        by_value.into_values().map(|sums| demand(sums, false, &[(POSSIBLE, FALSE_MENTION), (SURE, FALSE_BLOCK)]));
    let mut all: Vec<Demand> = wrong.collect();
    if let Some((_, stock)) = stock.filter(|_| case.category != "path") {
        let is_low = case.category == "low";
        all.push(demand(right, true, if is_low { &[(POSSIBLE, 3.0)] } else { &[(POSSIBLE, 2.0), (SURE, 1.5)] }));
        all.push(demand(vec![stock], is_low, &[(0, if is_low { FALSE_BLOCK } else { 1.0 })]));
    }
    all
}

pub fn fit(demands: &[Demand], start: &Weights) -> Weights {
    let mut affected = BTreeMap::<(usize, usize), Vec<&Demand>>::new();
    for demand in demands {
        let mut cells: Vec<_> =
            demand.sums.iter().flat_map(|(column, rows)| rows.iter().map(|&row| (row, *column))).collect();
        cells.sort_unstable();
        cells.dedup();
        cells.into_iter().for_each(|cell| affected.entry(cell).or_default().push(demand));
    }
    let (mut weights, mut has_moved) = (start.clone(), true);
    while std::mem::take(&mut has_moved) {
        for (&(row, column), demands) in &affected {
            let now = weights[row][column];
            let mut cost = |weight: i32| {
                weights[row][column] = weight;
                let distance = f64::from(weight - start[row][column]);
                demands.iter().map(|demand| demand.loss(&weights)).sum::<f64>() + STIFFNESS * distance * distance
            };
            let costs = [now, now - 1, now + 1].map(|weight| (cost(weight), weight));
            weights[row][column] = costs.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map_or(now, |best| best.1);
            has_moved |= weights[row][column] != now;
        }
    }
    weights
}
