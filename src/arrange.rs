//! Stable sorts that share one compiled copy of the algorithm. The standard ones are compiled anew at each call, which
//! would be a tenth of the program, and users wait for its build.

use std::cmp::Ordering;

pub trait Arrange<T> {
    fn arrange_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// Works out each key once.
    fn arrange_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K);

    fn arrange(&mut self)
    where
        T: Ord,
    {
        self.arrange_by(T::cmp);
    }
}

impl<T> Arrange<T> for [T] {
    fn arrange_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        for (one, other) in swaps(self.len(), &|one, other| compare(&self[one], &self[other])) {
            self.swap(one, other);
        }
    }

    fn arrange_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        if self.len() > 1 {
            let keys: Vec<K> = self.iter().map(key).collect();
            for (one, other) in swaps(keys.len(), &|one, other| keys[one].cmp(&keys[other])) {
                self.swap(one, other);
            }
        }
    }
}

/// Each item once, sorted. A `BTreeSet` would be compiled anew for each type, with a sort of its own.
pub fn distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.arrange();
    items.dedup();
    items
}

/// The swaps that sort `count` items, which `compare` knows by their first places.
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    let mut sources: Vec<usize> = (0..count).collect();
    sources.sort_by(|&one, &other| compare(one, other));
    let mut swaps = Vec::new();
    for start in 0..count {
        let mut at = start;
        while sources[at] != start {
            swaps.push((at, sources[at]));
            at = std::mem::replace(&mut sources[at], at);
        }
        sources[at] = at;
    }
    swaps
}

#[cfg(test)]
#[test]
fn it_sorts_as_the_standard_library_does() {
    let mut rng = fastrand::Rng::with_seed(1);
    for length in 0..200 {
        let mut expected: Vec<(u8, usize)> = (0..length).map(|at| (rng.u8(..9), at)).collect();
        let (mut by_key, mut whole) = (expected.clone(), expected.clone());
        expected.sort_by_key(|it| it.0);
        by_key.arrange_by_key(|it| it.0);
        whole.arrange();
        assert_eq!((&by_key, &whole), (&expected, &expected));
    }
}
