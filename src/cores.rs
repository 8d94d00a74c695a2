//! Spreads work over the machine's cores. Where no thread can be started, the work is done in this one.

use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{iter, panic, thread};

const MOST_SHARES: usize = 8;

/// Does `aside` in another thread, while this one does `main`.
pub fn beside<A: Send, M>(aside: impl Fn() -> A + Sync, main: impl FnOnce() -> M) -> (A, M) {
    let (mut others, own) = helped(1, &aside, main);
    (others.pop().unwrap_or_else(aside), own)
}

/// Does `work` on each of `items`, on every core, and gives the results in order.
pub fn each<I: Sync, R: Send>(items: &[I], work: impl Fn(&I) -> R + Sync) -> Vec<R> {
    if items.len() < 2 {
        return items.iter().map(work).collect();
    }
    let next = AtomicUsize::new(0);
    let one = || {
        let index = next.fetch_add(1, Ordering::Relaxed);
        Some((index, work(items.get(index)?)))
    };
    let all = || iter::from_fn(one).collect::<Vec<_>>();
    let (others, own) = helped(count().min(items.len()) - 1, &all, all);
    let mut done: Vec<Option<R>> = items.iter().map(|_| None).collect();
    for (index, result) in others.into_iter().flatten().chain(own) {
        done[index] = Some(result);
    }
    done.into_iter().flatten().collect()
}

/// Does `work` on one share of `items` for each core, and gives the results in order. A share is worth a thread from
/// `least` items.
pub fn in_shares<I: Sync, R: Send>(items: &[I], least: usize, work: impl Fn(&[I]) -> R + Sync) -> Vec<R> {
    let shares = if items.len() < 2 * least { 1 } else { count().min(MOST_SHARES) };
    each(&Vec::from_iter(items.chunks(items.len().div_ceil(shares).max(least))), |share| work(share))
}

/// It reads several files, so ask only when there is work to share.
fn count() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// Does `aside` in each of up to `threads` new threads, and `main` in this one.
fn helped<A: Send, M>(threads: usize, aside: &(dyn Fn() -> A + Sync), main: impl FnOnce() -> M) -> (Vec<A>, M) {
    let (started, caller, move_away) = (AtomicUsize::new(0), thread::current(), way_off_this_core());
    let work = || {
        move_away();
        started.fetch_add(1, Ordering::Release);
        caller.unpark();
        aside()
    };
    thread::scope(|scope| {
        let others: Vec<_> =
            (0..threads).filter_map(|_| thread::Builder::new().spawn_scoped(scope, work).ok()).collect();
        // A thread that is queued behind this one can move only once it runs.
        while started.load(Ordering::Acquire) < others.len() {
            thread::park();
        }
        let own = main();
        (
            others.into_iter().map(|other| other.join().unwrap_or_else(|panic| panic::resume_unwind(panic))).collect(),
            own,
        )
    })
}

/// In a virtual machine, Linux often leaves a new thread on its parent's core for ten milliseconds while another idles.
/// The function moves the thread that calls it elsewhere, and leaves it free to go back.
#[cfg(target_os = "linux")]
fn way_off_this_core() -> impl Fn() + Sync {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};
    let core = sched_getcpu();
    move || {
        let Some(allowed) = sched_getaffinity(None).ok().filter(|_| core < CpuSet::MAX_CPU) else { return };
        let mut others = allowed;
        others.unset(core);
        // Where there is no other core, the thread stays.
        let _ = sched_setaffinity(None, &others).and_then(|()| sched_setaffinity(None, &allowed));
    }
}

#[cfg(not(target_os = "linux"))]
fn way_off_this_core() -> impl Fn() + Sync {
    || ()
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
