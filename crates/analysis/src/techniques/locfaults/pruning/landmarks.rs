//! The search's memory of the states and the calls that runs have been in.

use crate::techniques::locfaults::search::Deviation;
use faultline_exec::Machine;
use rustc_hash::{FxHashMap, FxHashSet};

/// Past this many entries no more are recorded, which bounds the memory. That costs time, but no MCD.
const MAX_ENTRIES: usize = 3_000_000;

/// Why the search from some point on has nothing more to find, as far as that decides who else may rely on it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grounds {
    /// Some run was stopped by a limit, which another run in the same state may not reach.
    has_met_limit: bool,
    /// The position of the earliest chosen deviation that helped to make some set not minimal.
    earliest_deviation: usize,
    /// The least depth of calls that some run came back to.
    least_depth: usize,
}

impl Grounds {
    pub(crate) const NONE: Self =
        Self { has_met_limit: false, earliest_deviation: usize::MAX, least_depth: usize::MAX };
    /// More than the present call had a say.
    pub(crate) const WHOLE_STATE: Self = Self::back_to(0);
    pub(crate) const LIMIT: Self = Self { has_met_limit: true, ..Self::NONE };

    pub(crate) const fn back_to(least_depth: usize) -> Self {
        Self { least_depth, ..Self::NONE }
    }

    /// The sets are not minimal, or are known already, because of the deviations from this position on.
    pub(crate) fn deviations_from(earliest_deviation: usize) -> Self {
        Self { earliest_deviation, ..Self::WHOLE_STATE }
    }

    pub(crate) fn and(self, other: Self) -> Self {
        Self {
            has_met_limit: self.has_met_limit || other.has_met_limit,
            earliest_deviation: self.earliest_deviation.min(other.earliest_deviation),
            least_depth: self.least_depth.min(other.least_depth),
        }
    }
}

/// A place at which a run has been, with some number of deviations left to make.
pub(crate) struct Landmark {
    /// The digests of the whole state, and of what the present call can see. Each has that number mixed in.
    state: Option<u128>,
    call: Option<u128>,
    depth: usize,
}

impl Landmark {
    pub(super) fn new(state: Option<u128>, machine: &Machine, left: u32) -> Self {
        let [state, call] = [state, machine.fingerprint_of_call()].map(|digest| Some(digest? ^ u128::from(left)));
        Self { state, call, depth: machine.depth() }
    }
}

#[derive(Default)]
pub(crate) struct Landmarks {
    /// The dead ends, each with the least depth that a run from there came back to.
    dead_ends: FxHashMap<u128, u32>,
    /// The other states, each added to the digests of the deviations that led there.
    arrivals: FxHashSet<u128>,
    calls_without_return: FxHashSet<u128>,
    has_met_limit: bool,
    /// How many runs were given up at a dead end, for a member that changed nothing, and in a call.
    pub(super) cuts: [u64; 3],
}

impl Landmarks {
    pub(super) fn rule_out(&mut self, landmark: &Landmark, chosen: &[Deviation]) -> Option<Grounds> {
        if landmark.call.is_some_and(|call| self.calls_without_return.contains(&call)) {
            self.cuts[2] += 1;
            return Some(Grounds::NONE);
        }
        let state = landmark.state?;
        if let Some(&depth) = self.dead_ends.get(&state) {
            self.cuts[0] += 1;
            return Some(Grounds::back_to(depth as usize));
        }
        let arrival = arrival(state, chosen);
        let idle = chosen.iter().rposition(|member| self.arrivals.contains(&arrival.wrapping_sub(digest(member))))?;
        self.cuts[1] += 1;
        Some(Grounds::deviations_from(idle))
    }

    /// Records that every way on from a landmark has been tried, by a run that made the `chosen` deviations before it.
    pub(crate) fn record(&mut self, landmark: &Landmark, chosen: &[Deviation], grounds: Grounds) {
        let entries = self.dead_ends.len() + self.arrivals.len() + self.calls_without_return.len();
        if grounds.has_met_limit || entries >= MAX_ENTRIES {
            return;
        }
        self.calls_without_return.extend(landmark.call.filter(|_| grounds.least_depth >= landmark.depth));
        let Some(state) = landmark.state else { return };
        if grounds.earliest_deviation >= chosen.len() {
            self.dead_ends.insert(state, grounds.least_depth.min(landmark.depth) as u32);
        } else if !self.has_met_limit {
            self.arrivals.insert(arrival(state, chosen));
        }
    }

    /// Once a limit has stopped a run, a member that changes no state may still matter, by saving steps. So all that was
    /// concluded from such members is forgotten.
    pub(crate) fn note_limit(&mut self) {
        if !std::mem::replace(&mut self.has_met_limit, true) && !self.arrivals.is_empty() {
            (self.arrivals, self.dead_ends) = Default::default();
        }
    }
}

fn arrival(state: u128, chosen: &[Deviation]) -> u128 {
    chosen.iter().map(digest).fold(state, u128::wrapping_add)
}

/// Spreads a deviation over 128 bits, so that different sets of them have different sums.
fn digest(deviation: &Deviation) -> u128 {
    const ODD: u128 = 0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645;
    let number = 1 << 64 | u128::from(deviation.at.site.as_u32()) << 32 | u128::from(deviation.at.context.as_u32());
    (0..3).fold(number, |bits, _| (bits ^ bits >> 61).wrapping_mul(ODD))
}
