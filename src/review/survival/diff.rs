//! A patience diff whose work is bounded by the size of its input, so that no clock has to stop it.

use std::collections::HashMap;
use std::ops::Range;

use similar::DiffTag;
use similar::algorithms::{Capture, Compact, Replace, myers};

use super::text::Token;
use crate::text::digest;

/// Each round reads the input once more. What is still unmatched then counts as replaced.
const MOST_ROUNDS: usize = 8;
/// A stretch with no unique token is compared exactly up to this length, which costs its square.
const LONGEST_EXACT: usize = 256;

/// A stretch of old tokens, and the new ones in its place.
pub type Edit = (Range<usize>, Range<usize>);

/// The stretches that differ, in order.
pub fn edits(old: &[Token], new: &[Token]) -> Vec<Edit> {
    let mut edits = Vec::new();
    compare(old, new, (0, 0), MOST_ROUNDS, &mut edits);
    edits
}

pub fn line_edits(old: &[&str], new: &[&str]) -> Vec<Edit> {
    let [old, new] = [old, new].map(|lines| lines.iter().map(|line| Token(digest::short(line))).collect::<Vec<_>>());
    edits(&old, &new)
}

fn compare(old: &[Token], new: &[Token], at: (usize, usize), rounds: usize, edits: &mut Vec<Edit>) {
    let prefix = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let (old, new, at) = (&old[prefix..], &new[prefix..], (at.0 + prefix, at.1 + prefix));
    let suffix = old.iter().rev().zip(new.iter().rev()).take_while(|(a, b)| a == b).count();
    let (old, new) = (&old[..old.len() - suffix], &new[..new.len() - suffix]);
    let placed = |(old, new): Edit| (at.0 + old.start..at.0 + old.end, at.1 + new.start..at.1 + new.end);
    let anchors = if rounds == 0 || old.is_empty() || new.is_empty() { Vec::new() } else { anchors(old, new) };
    if !anchors.is_empty() {
        let mut from = (0, 0);
        for to in anchors.into_iter().chain([(old.len(), new.len())]) {
            compare(&old[from.0..to.0], &new[from.1..to.1], (at.0 + from.0, at.1 + from.1), rounds - 1, edits);
            from = (to.0 + 1, to.1 + 1);
        }
    } else if old.len() + new.len() > LONGEST_EXACT {
        edits.push(placed((0..old.len(), 0..new.len())));
    } else if old != new {
        // Naming the algorithm here keeps the crate's four others from being compiled.
        let mut steps = Compact::new(Replace::new(Capture::new()), old, new);
        let Ok(()) = myers::diff(&mut steps, old, 0..old.len(), new, 0..new.len());
        let steps = steps.into_inner().into_inner().into_ops();
        let changed = steps.iter().filter(|step| step.tag() != DiffTag::Equal);
        edits.extend(changed.map(|step| placed((step.old_range(), step.new_range()))));
    }
}

/// The longest row of tokens that each side has once, and in the same order.
fn anchors(old: &[Token], new: &[Token]) -> Vec<(usize, usize)> {
    let mut seen = HashMap::<Token, ([usize; 2], usize)>::new();
    old.iter().for_each(|token| seen.entry(*token).or_default().0[0] += 1);
    for (index, token) in new.iter().enumerate() {
        seen.entry(*token).and_modify(|(counts, at)| (counts[1], *at) = (counts[1] + 1, index));
    }
    let paired = |(index, token)| seen.get(token).filter(|(counts, _)| *counts == [1, 1]).map(|(_, at)| (index, *at));
    let pairs: Vec<(usize, usize)> = old.iter().enumerate().filter_map(paired).collect();

    // `ends[n]` is the pair that ends the best row of `n + 1`, and `previous` links each pair to the one before it.
    let (mut ends, mut previous) = (Vec::<usize>::new(), Vec::new());
    for (index, pair) in pairs.iter().enumerate() {
        let length = ends.partition_point(|&end| pairs[end].1 < pair.1);
        previous.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        match ends.get_mut(length) {
            Some(end) => *end = index,
            None => ends.push(index),
        }
    }
    let row = std::iter::successors(ends.last().copied(), |&index| previous[index]);
    let mut row: Vec<_> = row.map(|index| pairs[index]).collect();
    row.reverse();
    row
}

/// Where a run is after some edits, with whatever replaced its ends.
pub fn carry(run: &Range<usize>, edits: &[Edit]) -> Range<usize> {
    let moved = |token: usize| match edits[..edits.partition_point(|(old, _)| old.start <= token)].last() {
        Some((old, new)) if old.contains(&token) => new.clone(),
        Some((old, new)) => token - old.end + new.end..token - old.end + new.end + 1,
        None => token..token + 1,
    };
    moved(run.start).start..moved(run.end.saturating_sub(1)).end
}

pub fn overlap(a: &Range<usize>, b: &Range<usize>) -> Range<usize> {
    a.start.max(b.start)..a.end.min(b.end)
}

#[cfg(test)]
mod tests {
    use super::super::text::{Grain, Text};
    use super::*;

    #[test]
    fn the_edits_turn_the_old_tokens_into_the_new() {
        let mut random = fastrand::Rng::with_seed(11);
        let mut file = || {
            let words: String = (0..random.usize(..200)).map(|_| format!("w{} ", random.u8(..40))).collect();
            Text::of(b"a", words.as_bytes(), Grain::Words).tokens
        };
        for _ in 0..200 {
            let (mut old, new) = (file(), file());
            for (before, after) in edits(&old, &new).into_iter().rev() {
                old.splice(before, new[after].iter().copied());
            }
            assert_eq!(old, new);
        }
    }
}
