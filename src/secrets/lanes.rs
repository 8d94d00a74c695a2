//! Tests many offsets at once, in loops without branches that the compiler turns into vector instructions.

use std::ops::Range;

use super::bytes::{byte, skip, skip_back};

pub(super) const LANES: usize = 64;

/// The `N` bytes from `start`, with line breaks after the end of the text.
#[inline]
pub(super) fn block<const N: usize>(text: &[u8], start: usize) -> [u8; N] {
    let whole = text.get(start..).and_then(<[u8]>::first_chunk);
    whole.copied().unwrap_or_else(|| each(|at| byte(text, start + at)))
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

/// One bit for each flag that is not zero. No flag may exceed 0x80, so that adding 0x7F stays inside its byte.
#[inline]
pub(super) fn packed(flags: &[u8; LANES]) -> u64 {
    flags.as_chunks().0.iter().rev().fold(0, |bits, &eight| {
        let tops = (u64::from_le_bytes(eight) + 0x7F7F_7F7F_7F7F_7F7F) & 0x8080_8080_8080_8080;
        bits << 8 | tops.wrapping_mul(0x0002_0408_1020_4081) >> 56
    })
}

/// Calls `visit` for each maximal run of at least 16 accepted bytes. `accept` must refuse all but visible ASCII.
pub(super) fn long_runs(text: &[u8], accept: impl Fn(u8) -> bool, mut visit: impl FnMut(Range<usize>)) {
    const ONES: u64 = u64::MAX / 0xFF;
    // Such a run covers a group of eight bytes whole, and few groups of prose have no space.
    let is_visible = |group: u64| (group | group.wrapping_sub(ONES * u64::from(b'!'))) & (ONES * 0x80) == 0;
    let mut end = 0;
    for (start, group) in (0..).step_by(8).zip(text.as_chunks().0) {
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
