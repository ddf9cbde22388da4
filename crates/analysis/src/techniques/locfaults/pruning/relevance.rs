//! Which cells of the arrays can still matter, at each place and with each number of deviations left.
//!
//! A cell matters if its value can flow to a condition, an index, a crash or the final check. A run that knows nothing
//! of the cells stands for every real one, and has few states. So all its ways are followed, and the values that
//! decide something are traced back along them. States that differ only in other cells then count as the same.

use super::sketch::Sketch;
use super::{STEPS_A_HALT, WORK_A_BLURRED_STEP};
use crate::techniques::locfaults::failing::Failing;
use faultline_exec::{Blur, BlurredRun, Ending, Flow, Halt, Location, Machine, Occurrence, Pointer};
use rustc_hash::{FxHashMap, FxHashSet};

/// The analysis is given up after this many steps for each condition of the failing run, or after `MAX_STEPS` in all.
const STEPS_A_CONDITION: u64 = 600;
const MAX_STEPS: u64 = 1_000_000;
/// Tracing a value back over this many stretches costs about as much as one step.
const STRETCHES_A_STEP: u64 = 4;

pub(super) struct Relevance {
    blur: Blur,
    /// For a meeting point and the deviations left, the cells that matter, in order.
    cells: FxHashMap<(Occurrence, u32), Vec<Pointer>>,
}

/// A part of a blurred run, from one halt to the next.
#[derive(Default)]
struct Stretch {
    /// The meeting point at which it starts, with the deviations left, if it starts at one.
    start: Option<(Occurrence, u32)>,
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

fn trace_back(
    stretches: &[Stretch],
    steps: &mut u64,
    allowed: u64,
) -> Option<FxHashMap<(Occurrence, u32), Vec<Pointer>>> {
    let mut cells: FxHashMap<_, _> = stretches.iter().filter_map(|it| Some((it.start?, Vec::new()))).collect();
    // Each of these is a slot that matters in a stretch, just before the flow with that index.
    let mut pending = Vec::new();
    for (index, stretch) in stretches.iter().enumerate() {
        for (before, flow) in stretch.flows.iter().enumerate().filter(|(_, flow)| flow.decides) {
            pending.extend(flow.sources.iter().map(|&source| (index, before, slot(flow, source))));
        }
    }
    let (mut seen, mut visits) = (FxHashSet::default(), 0u64);
    while let Some((index, before, wanted)) = pending.pop() {
        visits += 1;
        *steps += u64::from(visits.is_multiple_of(STRETCHES_A_STEP));
        (*steps <= allowed).then_some(())?;
        let Stretch { start, flows, earlier } = &stretches[index];
        let writes_it = |flow: &Flow| flow.target.is_some_and(|target| slot(flow, target) == wanted);
        if let Some(write) = flows[..before].iter().rposition(writes_it) {
            pending.extend(flows[write].sources.iter().map(|&source| (index, write, slot(&flows[write], source))));
        } else if start.is_none() || seen.insert((index, wanted)) {
            if let (Some(start), Location::Cell(cell)) = (start, wanted.1) {
                cells.entry(*start).or_default().push(cell);
            }
            pending.extend(earlier.iter().map(|&earlier| (earlier, stretches[earlier].flows.len(), wanted)));
        }
    }
    for list in cells.values_mut() {
        list.sort_unstable();
        list.dedup();
    }
    Some(cells)
}
