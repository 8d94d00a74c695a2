//! Counts what the scanner sees, blocks and hides whole.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::ops::Range;

use takeover::secrets_tuning::{self as scanner, Hidden, Reading};

use crate::cases::{CATEGORIES, Case};

#[derive(Clone, Copy, Default)]
pub struct Outcome {
    pub seen: bool,
    pub blocked: bool,
    pub whole: bool,
}

/// A leak counts if a finding of the right kind overlaps its value. In a clean case any finding counts.
pub fn outcome(case: &Case) -> Outcome {
    let bears = |found: &Hidden| {
        let overlaps = found.range.start < case.value.end && case.value.start < found.range.end;
        case.category == "clean" || overlaps && found.is_path == (case.category == "path")
    };
    let found: Vec<Hidden> = scanner::findings(&case.text).into_iter().filter(bears).collect();
    Outcome {
        seen: !found.is_empty(),
        blocked: found.iter().any(|found| found.blocks),
        whole: found.iter().any(|found| found.range.start <= case.value.start && case.value.end <= found.range.end),
    }
}

/// The percentage of a category's cases whose outcome passes `test`.
pub fn share(outcomes: &[(&Case, Outcome)], category: &str, test: fn(&Outcome) -> bool) -> Option<f64> {
    let own = || outcomes.iter().filter(|(case, _)| case.category == category);
    own().next().map(|_| 100.0 * own().filter(|(_, outcome)| test(outcome)).count() as f64 / own().count() as f64)
}

/// One line of percentages: seen, blocked and, for a secret, hidden whole.
pub fn summary(outcomes: &[(&Case, Outcome)]) -> String {
    let figures = CATEGORIES.into_iter().filter_map(|category| {
        let share = |test| share(outcomes, category, test);
        let whole = if matches!(category, "credential" | "password") {
            format!("/{:.1}", share(|it| it.whole)?)
        } else {
            String::new()
        };
        Some(format!("{category} {:.1}/{:.1}{whole}", share(|it| it.seen)?, share(|it| it.blocked)?))
    });
    figures.collect::<Vec<_>>().join("  ")
}

/// Each case that went wrong, once, with the best reading of its value or of its false alarm.
pub fn mistakes(outcomes: &[(&Case, Outcome)], names: &[&str]) -> String {
    let (mut text, mut told) = (String::new(), BTreeSet::new());
    for (case, outcome) in outcomes {
        let mistake = match (case.category, outcome.seen, outcome.blocked) {
            ("clean" | "low", _, true) => "blocked",
            ("clean", true, _) => "seen",
            ("clean", ..) | ("low", true, _) => continue,
            (_, false, _) => "missed",
            (_, _, false) => "not blocked",
            ("credential" | "password", ..) if !outcome.whole => "partly hidden",
            _ => continue,
        };
        if told.insert(case.line) {
            let _ = writeln!(text, "  line {}, {} {mistake}: {:?}", case.line, case.category, case.text.trim_end());
            if let Some((value, reasons)) = best_reading(&case.text, &case.value, names) {
                let _ = writeln!(text, "      {} {reasons}", &case.text[value]);
            }
        }
    }
    text
}

/// The place, the scores and the features of the best reading that overlaps `value`, or of all if that is empty.
pub fn best_reading(text: &str, value: &Range<usize>, names: &[&str]) -> Option<(Range<usize>, String)> {
    let bears = |it: &Reading| value.is_empty() || it.value.start < value.end && value.start < it.value.end;
    let best = scanner::readings(text).into_iter().filter(bears).max_by_key(|it| it.features.score(it.column))?;
    let listed: Vec<&str> = best.in_its_place.rows().map(|row| names[row]).collect();
    let (score, stock) = (best.features.score(best.column), best.in_its_place.score(scanner::Column::Stock));
    Some((best.value, format!("{:?} {score}, stock {stock}: {}", best.column, listed.join(" "))))
}
