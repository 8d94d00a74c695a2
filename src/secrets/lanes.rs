//! Tests many offsets at once, in loops without branches that the compiler turns into vector instructions.

use std::ops::Range;

use super::bytes::{skip, skip_back};

/// So many offsets are tested at once. Loops as long as this become vector instructions whatever is inlined.
pub(super) const STRETCH: usize = 1024;

/// The bytes at those offsets, and a few more.
pub(super) type Stretch = [u8; STRETCH + 4];

/// The `N` bytes from `start`, with line breaks after the end of the text.
#[inline]
pub(super) fn block<const N: usize>(text: &[u8], start: usize) -> [u8; N] {
    let rest = text.get(start..).unwrap_or_default();
    rest.first_chunk().copied().unwrap_or_else(|| {
        let mut padded = [b'\n'; N];
        padded[..rest.len()].copy_from_slice(rest);
        padded
    })
}

/// As `array::from_fn`, whose closure is not inlined across codegen units, so that its loop makes no vectors.
#[inline(always)]
pub(super) fn each<T: Copy + Default, const N: usize>(value: impl Fn(usize) -> T) -> [T; N] {
    let mut all = [T::default(); N];
    for (at, slot) in all.iter_mut().enumerate() {
        *slot = value(at);
    }
    all
}

/// Calls `visit` for each offset whose flag `mark` sets to 0xFF, ascending. Some may lie past the end of the text.
#[inline(always)]
pub(super) fn each_marked(text: &[u8], mark: fn(&Stretch, &mut [u8; STRETCH]), mut visit: impl FnMut(usize)) {
    let mut flags = [0; STRETCH];
    for start in (0..text.len()).step_by(STRETCH) {
        match text[start..].first_chunk() {
            Some(whole) => mark(whole, &mut flags),
            None => mark(&block(text, start), &mut flags),
        }
        for (group, flags) in flags.as_chunks().0.iter().enumerate() {
            let mut marked = packed(flags);
            while marked != 0 {
                visit(start + 64 * group + marked.trailing_zeros() as usize);
                marked &= marked - 1;
            }
        }
    }
}

/// The top bit of each flag.
#[inline]
fn packed(flags: &[u8; 64]) -> u64 {
    let mut bits = 0;
    for (at, &eight) in flags.as_chunks().0.iter().enumerate() {
        let tops = u64::from_le_bytes(eight) & 0x8080_8080_8080_8080;
        bits |= tops.wrapping_mul(0x0002_0408_1020_4081) >> 56 << (8 * at);
    }
    bits
}

/// Calls `visit` for each maximal run of at least 16 accepted bytes. `accept` must refuse all but visible ASCII.
pub(super) fn long_runs(text: &[u8], accept: impl Fn(u8) -> bool, mut visit: impl FnMut(Range<usize>)) {
    const ONES: u64 = u64::MAX / 0xFF;
    // Such a run covers a group of eight bytes whole, and few groups of prose have no space.
    let is_visible = |group: u64| (group | group.wrapping_sub(ONES * u64::from(b'!'))) & (ONES * 0x80) == 0;
    let mut end = 0;
    for (index, group) in text.as_chunks().0.iter().enumerate() {
        let start = 8 * index;
        if is_visible(u64::from_le_bytes(*group)) && start >= end && group.iter().all(|&byte| accept(byte)) {
            let run = skip_back(text, start, usize::MAX, &accept)..skip(text, start + 8, usize::MAX, &accept);
            end = run.end;
            if run.len() >= 16 {
                visit(run);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::bytes::runs;
    use super::*;

    #[test]
    fn long_runs_agree_with_the_plain_search() {
        let mut rng = fastrand::Rng::with_seed(1);
        for length in 0..400 {
            let text: Vec<u8> = (0..length).map(|_| if rng.u8(..24) == 0 { b' ' } else { b'a' }).collect();
            let mut found = Vec::new();
            long_runs(&text, |b| b == b'a', |run| found.push(run));
            assert_eq!(found, runs(&text, 16, |b| b == b'a').collect::<Vec<_>>());
        }
    }
}
