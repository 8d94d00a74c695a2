//! Spreads work over the machine's cores. Where no thread can be started, the work is done in this one.

use std::num::NonZero;
use std::{panic, thread};

const MOST: usize = 8;

/// Does `aside` in another thread, while this one does `main`.
pub fn beside<A: Send, M>(aside: impl Fn() -> A + Sync, main: impl FnOnce() -> M) -> (A, M) {
    thread::scope(|scope| {
        let other = thread::Builder::new().spawn_scoped(scope, &aside);
        let own = main();
        (other.map_or_else(|_| aside(), joined), own)
    })
}

/// Does `work` on one share of `items` for each core, and gives the results in order. A share is worth a thread from
/// `least` items.
pub fn in_shares<I: Sync, R: Send>(items: &[I], least: usize, work: impl Fn(&[I]) -> R + Sync) -> Vec<R> {
    // Asking for the number of cores reads several files.
    let cores = if items.len() < 2 * least { 1 } else { thread::available_parallelism().map_or(1, NonZero::get) };
    let mut shares = items.chunks(items.len().div_ceil(cores.min(MOST)).max(least));
    let (first, work) = (shares.next(), &work);
    thread::scope(|scope| {
        let start = |share| (share, thread::Builder::new().spawn_scoped(scope, move || work(share)));
        let others: Vec<_> = shares.map(start).collect();
        let others = others.into_iter().map(|(share, other)| other.map_or_else(|_| work(share), joined));
        first.map(work).into_iter().chain(others).collect()
    })
}

fn joined<R>(thread: thread::ScopedJoinHandle<R>) -> R {
    thread.join().unwrap_or_else(|panic| panic::resume_unwind(panic))
}

#[cfg(test)]
mod tests {
    #[test]
    fn shares_cover_every_item_once_and_in_order() {
        for count in [0, 1, 5, 6, 7, 100] {
            let items: Vec<usize> = (0..count).collect();
            assert_eq!(super::in_shares(&items, 3, <[usize]>::to_vec).concat(), items);
        }
    }
}
