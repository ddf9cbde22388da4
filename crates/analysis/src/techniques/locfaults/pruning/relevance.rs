//! Which cells of the arrays can still matter, at each place and with each number of deviations left.
//!
//! A cell matters if its value can flow to a condition, an index, a crash or the final check. A run that knows nothing
//! of the cells stands for every real one, and has few states. So all its ways are followed, and the values that
//! decide something are traced back along them. States that differ only in other cells then count as the same.

use super::sketch::Sketch;
use super::{STEPS_A_HALT, WORK_A_BLURRED_STEP};
use crate::techniques::locfaults::failing::Failing;
use faultline_exec::{Blur, BlurredRun, Ending, Flow, Halt, Location, Machine, Occurrence, Pointer};
use fixedbitset::FixedBitSet;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// The analysis is given up after this many steps for each condition of the failing run, or after `MAX_STEPS` in all.
const STEPS_A_CONDITION: u64 = 600;
const MAX_STEPS: u64 = 1_000_000;
/// Handing this many slots from one stretch to another costs about as much as one step.
const SLOTS_A_STEP: usize = 1024;
/// Slots that matter are charged more, since they are listed at each start, and every fingerprint goes through them.
const MATTERING_A_STEP: usize = 4;

/// A meeting point, with the deviations that are left there.
type Start = (Occurrence, u32);

pub(super) struct Relevance {
    blur: Blur,
    /// The cells that matter at each start, in order.
    cells: FxHashMap<Start, Vec<Pointer>>,
}

/// A part of a blurred run, from one halt to the next.
#[derive(Default)]
struct Stretch {
    /// It has none if it begins at a fork.
    start: Option<Start>,
    flows: Vec<Flow>,
    /// The stretches that lead to it.
    earlier: Vec<usize>,
}

/// A cell, or a local with the depth of its frame.
type Slot = (usize, Location);

fn slot(flow: &Flow, location: Location) -> Slot {
    (if matches!(location, Location::Local(_)) { flow.depth } else { 0 }, location)
}

impl Relevance {
    pub(super) fn of(failing: &Failing, sketch: &Sketch) -> Option<Self> {
        let allowed = (sketch.conditions * STEPS_A_CONDITION).min(MAX_STEPS);
        let mut steps = 0;
        let start = BlurredRun::new(sketch.start.clone(), failing.options.deviations);
        let stretches = follow_every_way(start, &sketch.blur, &mut steps, allowed);
        let cells = stretches.and_then(|stretches| trace_back(&stretches, &mut steps, allowed));
        failing.session.charge(steps * WORK_A_BLURRED_STEP);
        Some(Self { blur: sketch.blur.clone(), cells: cells? })
    }

    pub(super) fn fingerprint(&self, machine: &Machine, at: Occurrence, left: u32) -> Option<u128> {
        self.blur.fingerprint_of_cells(machine, self.cells.get(&(at, left))?)
    }
}

/// It is `None` if some way is lost, or if the steps run out.
fn follow_every_way(start: BlurredRun, blur: &Blur, steps: &mut u64, allowed: u64) -> Option<Vec<Stretch>> {
    let (mut stretches, mut met) = (vec![Stretch::default()], FxHashMap::<_, usize>::default());
    let mut pending = vec![(Box::new(start), 0)];
    while let Some((mut run, index)) = pending.pop() {
        let (before, halt) = (run.machine.steps(), run.advance(blur, Some(&mut stretches[index].flows)));
        *steps += run.machine.steps() - before + STEPS_A_HALT;
        (*steps <= allowed).then_some(())?;
        let mut go_on = |stretches: &mut Vec<_>, run, start| {
            pending.push((run, stretches.len()));
            stretches.push(Stretch { start, flows: Vec::new(), earlier: vec![index] });
        };
        match halt {
            Halt::Ends(Ending::Lost) => return None,
            Halt::Ends(_) => {}
            Halt::Forks(other) => [run, other].into_iter().for_each(|run| go_on(&mut stretches, run, None)),
            Halt::Meets(at) => {
                let state = blur.fingerprint(&run.machine)?;
                // A real run may have fewer deviations left, as it pays for some branches that this one took for free.
                for left in 0..=run.left {
                    let known = *met.entry((state, left)).or_insert(stretches.len());
                    if known < stretches.len() {
                        stretches[known].earlier.push(index);
                    } else {
                        run.left = left;
                        go_on(&mut stretches, run.clone(), Some((at, left)));
                    }
                }
            }
        }
    }
    Some(stretches)
}

/// Goes from the ends of the ways to their start, and keeps the set of slots that matter. It is the textbook analysis
/// of live variables, but a source counts only if its flow decides something or has a target that matters.
fn trace_back(stretches: &[Stretch], steps: &mut u64, allowed: u64) -> Option<FxHashMap<Start, Vec<Pointer>>> {
    let read = stretches.iter().flat_map(|it| &it.flows).flat_map(|flow| flow.sources.iter().map(|&it| slot(flow, it)));
    let slots: IndexSet<Slot, FxBuildHasher> = read.collect();
    let edges: usize = stretches.iter().map(|stretch| stretch.earlier.len()).sum();
    *steps += edges as u64 * slots.len().div_ceil(SLOTS_A_STEP) as u64;
    (*steps <= allowed).then_some(())?;

    // A stretch is traced once all that follow it have been.
    let mut untraced_after = vec![0; stretches.len()];
    stretches.iter().flat_map(|stretch| &stretch.earlier).for_each(|&earlier| untraced_after[earlier] += 1);
    let mut ready: Vec<_> = (0..stretches.len()).filter(|&index| untraced_after[index] == 0).collect();
    let mut at_ends = vec![FixedBitSet::new(); stretches.len()];
    let mut at_starts = FxHashMap::<Start, FixedBitSet>::default();
    while let Some(index) = ready.pop() {
        let (stretch, mut mattering) = (&stretches[index], std::mem::take(&mut at_ends[index]));
        for flow in stretch.flows.iter().rev() {
            let target = flow.target.and_then(|target| slots.get_index_of(&slot(flow, target)));
            let target = target.filter(|&target| mattering.contains(target));
            target.into_iter().for_each(|target| mattering.remove(target));
            if flow.decides || target.is_some() {
                mattering.extend(flow.sources.iter().filter_map(|&source| slots.get_index_of(&slot(flow, source))));
            }
        }
        *steps += (mattering.count_ones(..) * stretch.earlier.len() / MATTERING_A_STEP) as u64;
        (*steps <= allowed).then_some(())?;
        if let Some(start) = stretch.start {
            at_starts.entry(start).or_default().union_with(&mattering);
        }
        for &earlier in &stretch.earlier {
            at_ends[earlier].union_with(&mattering);
            untraced_after[earlier] -= 1;
            ready.extend((untraced_after[earlier] == 0).then_some(earlier));
        }
    }
    // A state that comes round again would leave the stretches before it untraced.
    untraced_after.iter().all(|&count| count == 0).then_some(())?;
    Some(at_starts.into_iter().map(|(start, mattering)| (start, cells_among(&mattering, &slots))).collect())
}

fn cells_among(mattering: &FixedBitSet, slots: &IndexSet<Slot, FxBuildHasher>) -> Vec<Pointer> {
    let cell = |number| if let (_, Location::Cell(cell)) = slots[number] { Some(cell) } else { None };
    let mut cells: Vec<_> = mattering.ones().filter_map(cell).collect();
    cells.sort_unstable();
    cells
}
