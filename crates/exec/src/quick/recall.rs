//! Remembers what the calls of a recursion gave, so that a call which is made again need not be run again.
//!
//! This is done only for a *quiet* function, which changes nothing but its own variables. Memory stands still while it
//! runs, so its arguments and its depth decide all that it does, unless something in it is deviated or replaced. A call
//! that is left out still counts its steps, unless a contract made it: those are counted only to limit its cost.

use crate::{ContextId, Machine, Observer, Outcome};
use faultline_ir::{FuncId, Instr, Place};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Ordering;

const MAX_ARGUMENTS: usize = 5;
/// A shorter call is about as quick to run as to look up.
const LEAST_STEPS: u64 = 32;
const MAX_REMEMBERED: usize = 200_000;
/// A function that reaches others through more calls than this is not taken to be quiet.
const MAX_CALLS_DOWN: usize = 8;

/// A function, the depth of its frame, how many frames of it there are, and its arguments.
type Call = (FuncId, usize, u32, [u64; MAX_ARGUMENTS]);

#[derive(Default)]
pub(super) struct Recall {
    is_quiet: FxHashMap<FuncId, bool>,
    /// The depth of the outermost quiet call in progress. Once that returns, memory may change.
    outermost: Option<usize>,
    /// The calls in progress, each with the steps of code and of contracts that were taken before it.
    open: Vec<(Call, u64, u64)>,
    /// What each finished call returned, and how many steps it counts for.
    known: FxHashMap<Call, (Option<u64>, u64)>,
    /// The iterations and calls within which something is to be deviated or replaced. They are listed when first needed.
    ordered: Option<FxHashSet<ContextId>>,
    /// Once this is set, every call is run.
    pub(super) is_off: bool,
}

impl Machine<'_> {
    /// Runs a call that a contract makes. A definition such as `fib(n - 1) + fib(n - 2)` then takes few steps.
    pub(crate) fn run_recalling(&mut self, observer: &mut dyn Observer) -> Outcome {
        let mut recall = Recall::default();
        loop {
            let depth = self.depth();
            if let Some(outcome) = self.step_inside(observer) {
                return outcome;
            }
            match self.depth().cmp(&depth) {
                Ordering::Greater => recall.enter(self),
                Ordering::Less => recall.leave(self),
                Ordering::Equal => {}
            }
        }
    }
}

impl Recall {
    /// Looks at a machine whose last step has just entered a function. If the call is known, the machine leaves it.
    pub(super) fn enter(&mut self, machine: &mut Machine) {
        let (frame, depth) = (machine.frame(), machine.depth());
        let (id, active) = (frame.id, machine.thread.active[frame.id.as_u32() as usize]);
        if active < 2
            || frame.is_library()
            || frame.arguments.len() > MAX_ARGUMENTS
            || self.is_off
            || !machine.parked.is_empty()
            || !self.is_quiet(machine, id, 0)
        {
            return;
        }
        let call = (id, depth, active, std::array::from_fn(|index| frame.arguments.get(index).copied().unwrap_or(0)));
        // The recursion began this many frames further out, and all those frames are of this function.
        self.outermost.get_or_insert(depth + 1 - active as usize);
        if machine.has_orders() && self.has_orders_within(machine) {
            return;
        }
        match self.known.get(&call) {
            Some(&(result, steps)) if machine.steps + steps <= machine.limits.steps => {
                (machine.steps, machine.returning) = (machine.steps + steps, result);
                let target = machine.return_to_caller();
                machine.hold(target, result.unwrap_or(0));
            }
            _ => self.open.push((call, machine.steps, machine.contract_steps)),
        }
    }

    /// Looks at a machine whose last step has just left a function.
    pub(super) fn leave(&mut self, machine: &Machine) {
        if let Some((call, before, contract_steps)) = self.open.pop_if(|(call, ..)| call.1 > machine.depth()) {
            let steps = machine.steps - before;
            if steps >= LEAST_STEPS && contract_steps == machine.contract_steps && self.known.len() < MAX_REMEMBERED {
                let counted = if machine.nested_in_contracts == 0 { steps } else { 0 };
                self.known.insert(call, (machine.returning, counted));
            }
        }
        self.come_back_to(machine.depth());
    }

    /// Forgets the calls that ended, seen or not, when the run came back to this depth.
    pub(super) fn come_back_to(&mut self, depth: usize) {
        while self.open.pop_if(|(call, ..)| call.1 > depth).is_some() {}
        if self.outermost.take_if(|outermost| *outermost > depth).is_some() {
            self.known = FxHashMap::default();
        }
    }

    /// Whether something is to be deviated or replaced during the call that the machine has just entered.
    fn has_orders_within(&mut self, machine: &Machine) -> bool {
        let ordered = self.ordered.get_or_insert_with(|| {
            let mut ordered = FxHashSet::default();
            for at in machine.deviations.iter().chain(machine.replacements.iter().map(|it| &it.at)) {
                let mut context = at.context;
                while ordered.insert(context) {
                    context = machine.contexts().parent(context);
                }
            }
            ordered
        });
        ordered.contains(&machine.call_context())
    }

    /// A function may call itself, but no cycle through others counts as quiet.
    fn is_quiet(&mut self, machine: &Machine, id: FuncId, calls_down: usize) -> bool {
        if let Some(&known) = self.is_quiet.get(&id) {
            return known;
        }
        self.is_quiet.insert(id, false);
        let function = &machine.program.functions[id];
        let catches = function.blocks.values().any(|block| !block.catches.is_empty());
        let is_quiet = calls_down < MAX_CALLS_DOWN
            && !catches
            && function.instrs().all(|instr| match *instr {
                Instr::Assign { place, .. } | Instr::Hold { place, .. } => matches!(place, Place::Local(_)),
                Instr::Declare { cells, .. } => cells.is_none() && machine.case.uninitialised.is_empty(),
                Instr::Check { .. } => true,
                Instr::Call { callee, .. } | Instr::Library { routine: callee, .. } => {
                    callee == id || self.is_quiet(machine, callee, calls_down + 1)
                }
                _ => false,
            });
        self.is_quiet.insert(id, is_quiet);
        is_quiet
    }
}
