//! The algorithm ddmin, of Zeller and Hildebrandt, "Simplifying and Isolating Failure-Inducing Input" (TSE 2002).

use rustc_hash::FxHashSet;

/// Gives a subset of `0..count` that still fails, and no longer does if any one member is taken away.
///
/// `fails` is asked about a subset, and is told the granularity. No subset is asked about twice. If it gives no answer,
/// the search stops at what it has.
pub(crate) fn ddmin(count: usize, fails: &mut dyn FnMut(&[usize], usize) -> Option<bool>) -> Vec<usize> {
    let (mut kept, mut granularity, mut tried) = (Vec::from_iter(0..count), 2, FxHashSet::default());
    'rounds: while !kept.is_empty() {
        granularity = granularity.min(kept.len());
        let part = |index: usize| index * kept.len() / granularity..(index + 1) * kept.len() / granularity;
        let subsets = (0..granularity).filter(|_| granularity > 1).map(|index| (kept[part(index)].to_vec(), 2));
        let complement = |index: usize| [&kept[..part(index).start], &kept[part(index).end..]].concat();
        let complements = (0..granularity).map(|index| (complement(index), (granularity - 1).max(2)));
        for (candidate, next_granularity) in subsets.chain(complements) {
            if !tried.insert(candidate.clone()) {
                continue;
            }
            match fails(&candidate, granularity) {
                Some(true) => {
                    (kept, granularity) = (candidate, next_granularity);
                    continue 'rounds;
                }
                Some(false) => {}
                None => break 'rounds,
            }
        }
        if granularity == kept.len() {
            break;
        }
        granularity *= 2;
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::ddmin;

    #[test]
    fn it_finds_the_members_that_are_needed_together() {
        for needed in [&[][..], &[5], &[0, 6, 7], &[0, 1, 2, 3, 4, 5, 6, 7]] {
            assert_eq!(ddmin(8, &mut |kept, _| Some(needed.iter().all(|it| kept.contains(it)))), needed);
        }
    }
}
