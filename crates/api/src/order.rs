//! Stable sorting that adds little to the page's download.
//!
//! The standard sort is compiled anew for each type and comparison, at 4 kB a time. These methods share one copy.

use std::cmp::Ordering;

pub trait Order<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }

    /// It makes each item's key once, from the first item to the last.
    fn order_by_cached_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let swaps = swaps_that_sort(self.len(), &|a, b| compare(&self[a], &self[b]));
        swap_all(self, swaps);
    }

    fn order_by_cached_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        let keys = Vec::from_iter(self.iter().map(key));
        swap_all(self, swaps_that_sort(keys.len(), &|a, b| keys[a].cmp(&keys[b])));
    }
}

fn swap_all<T>(items: &mut [T], swaps: Vec<usize>) {
    for (place, other) in swaps.into_iter().enumerate() {
        items.swap(place, other);
    }
}

/// For each place in turn, the place to exchange it with.
#[inline(never)]
fn swaps_that_sort(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources = Vec::from_iter(0..length);
    sources.sort_by(|&a, &b| compare(a, b));
    for place in 0..length {
        // An item that stood before this place has been swapped away, so it is followed to where it is now.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        for length in 0..60 {
            let mut ours = Vec::from_iter((0..length).map(|place| ((place * place + length) * 37 % 11, place)));
            let (mut cached, mut standard) = (ours.clone(), ours.clone());
            cached.order_by_cached_key(|item| item.0);
            ours.order_by_key(|item| item.0);
            standard.sort_by_key(|item| item.0);
            assert_eq!((&ours, &cached), (&standard, &standard));
        }
    }
}
