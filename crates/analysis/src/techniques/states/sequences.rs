//! Looks for a sequence of calls from a constructor to each edge and each fault.
//!
//! Runs come first, since they are cheap: breadth first on a few likely arguments, then one call over and over, as it
//! takes to fill a buffer. The solver is asked only for what is still missing.

use super::machine::{Behaviour, Call, Enabled, Machine, Witness};
use super::replay::REPLAY_STEPS;
use super::system::System;
use super::unrolled::Unrolled;
use crate::services::generate;
use faultline_exec::{Case, Datum, ops};
use faultline_ir::Scalar;
use faultline_solver::{Budget, Model};
use rustc_hash::FxHashSet;
use std::ops::RangeInclusive;

const ARGUMENTS_TRIED: usize = 16;
const BREADTH_RUNS: usize = 1500;
const REPEATED_RUNS: usize = 6000;
const SEARCH_STEPS: u64 = 5_000;
/// The longest sequence that the solver looks for. `SOLVING_WORK` is its work for all the sequences together.
const SOLVED_CALLS: usize = 8;
const FEW_CALLS: usize = 3;
const SOLVING_WORK: u64 = 10_000_000;

/// A concrete state that a sequence reaches.
struct Reached {
    previous: Option<usize>,
    by: Witness,
    state: Enabled,
    fields: Vec<Datum>,
    calls: usize,
}

struct Search<'s, 'a> {
    system: &'s mut System<'a>,
    machine: &'s mut Machine,
    budget: Budget,
    most_calls: usize,
    /// The arguments to try, for each operation.
    arguments: Vec<Vec<Vec<Datum>>>,
    reached: Vec<Reached>,
    /// The ends of newly found sequences, as indices into `reached`. `repeat_calls` has yet to continue from them.
    ends: Vec<usize>,
    missing: usize,
    runs: usize,
}

pub(super) fn find(system: &mut System, machine: &mut Machine, most_calls: usize) {
    let session = system.module.session;
    let arguments = (0..system.operations.len()).map(|operation| likely_arguments(system, operation)).collect();
    let (budget, missing) = (session.budget().share(1, 2), machine.unreached().count());
    let (reached, ends) = Default::default();
    let mut search = Search { system, machine, budget, most_calls, arguments, reached, ends, missing, runs: 0 };
    search.breadth_first();
    search.repeat_calls();
    search.solve();
}

impl Search<'_, '_> {
    fn goes_on(&self, most_runs: usize) -> bool {
        self.missing > 0 && self.runs < most_runs && self.budget.check().is_ok()
    }

    fn breadth_first(&mut self) {
        let (mut seen, mut queue) = (FxHashSet::default(), std::collections::VecDeque::from([None]));
        while let Some(at) = queue.pop_front()
            && self.goes_on(BREADTH_RUNS)
        {
            for call in self.calls_at(at) {
                if let Some(next) = self.step(at, call, SEARCH_STEPS)
                    && seen.insert(self.reached[next].fields.clone())
                {
                    queue.push_back(Some(next));
                }
            }
        }
    }

    fn repeat_calls(&mut self) {
        let (most_runs, mut seen) = (self.runs + REPEATED_RUNS + 2 * self.most_calls, FxHashSet::default());
        while self.goes_on(most_runs) && !self.ends.is_empty() {
            let start = self.ends.remove(0);
            let mut repeated = vec![0; self.arguments.len()];
            for call in self.calls_at(Some(start)) {
                // Each operation is repeated with only two allowed choices of arguments, which stand for all the
                // others.
                let mut at = Some(start).filter(|_| repeated[call.operation] < 2);
                while let Some(here) =
                    at.filter(|&at| self.goes_on(most_runs) && self.reached[at].state.contains(call.operation))
                {
                    let is_new =
                        seen.insert((self.reached[here].fields.clone(), call.operation, call.case.arguments.clone()));
                    at = if is_new { self.step(at, call.clone(), SEARCH_STEPS) } else { None };
                    repeated[call.operation] += usize::from(here == start && (at.is_some() || !is_new));
                }
            }
        }
    }

    /// Asks the solver for the sequences that are still missing. It tries short ones first, then a few calls onward
    /// from the first concrete state that was reached in each abstract one, and then longer sequences.
    fn solve(&mut self) {
        let (budget, mut unrolled) = (self.budget.limit_work(SOLVING_WORK), Unrolled::default());
        self.solve_from(None, &mut unrolled, 0..=FEW_CALLS, &budget);
        for state in self.machine.states.clone() {
            if let Some(at) = self.reached.iter().position(|it| it.state == state).filter(|_| self.missing > 0) {
                let mut onwards = Unrolled::starting_in(self.system, &self.reached[at].fields);
                self.solve_from(Some(at), &mut onwards, 1..=FEW_CALLS, &budget);
            }
        }
        self.solve_from(None, &mut unrolled, FEW_CALLS + 1..=SOLVED_CALLS, &budget);
    }

    fn solve_from(
        &mut self,
        start: Option<usize>,
        unrolled: &mut Unrolled,
        lengths: RangeInclusive<usize>,
        budget: &Budget,
    ) {
        let (most_calls, state) = (self.most_calls, start.map(|start| self.reached[start].state));
        let is_elsewhere =
            |it: &Behaviour| matches!(it, Behaviour::Edge(edge) if state.is_some() && edge.from != state);
        for calls in lengths.take_while(|&calls| calls <= most_calls) {
            for behaviour in self.machine.unreached().filter(|it| !is_elsewhere(it)).collect::<Vec<_>>() {
                if !self.machine.behaviours[&behaviour].sequence.is_empty() {
                    continue;
                }
                let Ok(sequence) = unrolled.sequence(self.system, behaviour, calls, budget) else { return };
                let mut at = start;
                for call in sequence {
                    at = self.step(at, call, REPLAY_STEPS);
                    if at.is_none() {
                        break;
                    }
                }
            }
            self.repeat_calls();
        }
    }

    fn calls_at(&self, at: Option<usize>) -> Vec<Call> {
        let operations: Vec<_> = match at {
            Some(at) => self.reached[at].state.actions().collect(),
            None => self.system.module.constructors().collect(),
        };
        let call = |operation, arguments: &Vec<Datum>| Call {
            operation,
            case: Case { arguments: arguments.clone(), ..Case::default() },
        };
        operations
            .into_iter()
            .flat_map(|it| self.arguments[it].iter().map(move |arguments| call(it, arguments)))
            .collect()
    }

    /// Makes a call after the sequence that ends `at`, and keeps the longer sequence if it is the first to show that
    /// call's behaviour. Returns the index of the state that is reached, if the call returns.
    fn step(&mut self, at: Option<usize>, mut call: Call, steps: u64) -> Option<usize> {
        let previous = at.map(|at| &self.reached[at]);
        let calls = previous.map_or(0, |previous| previous.calls + 1);
        if calls > self.most_calls {
            return None;
        }
        call.case.globals = previous.map(|it| self.system.module.globals(it.fields.clone())).unwrap_or_default();
        self.runs += 1;
        let (by, fields) = self.system.observe(previous.map(|previous| previous.state), call, steps)?;
        let known = self.machine.behaviours.get(&by.behaviour).map(|evidence| evidence.sequence.len());
        let is_first = known.is_none_or(|length| length == 0);
        if is_first {
            self.missing -= usize::from(known.is_some());
            let earlier = std::iter::successors(at, |&at| self.reached[at].previous);
            let mut sequence: Vec<_> =
                [by.clone()].into_iter().chain(earlier.map(|at| self.reached[at].by.clone())).collect();
            sequence.reverse();
            let evidence = self.machine.allow(by.behaviour);
            (evidence.witness, evidence.sequence) = (Some(by.clone()), sequence);
        }
        let Behaviour::Edge(edge) = by.behaviour else { return None };
        self.reached.push(Reached { previous: at, by, state: edge.to, fields, calls });
        if is_first {
            self.ends.push(self.reached.len() - 1);
        }
        Some(self.reached.len() - 1)
    }
}

/// Arguments worth trying: small numbers, and the program's own constants. Each number is put in every argument at
/// once, and then in one at a time.
fn likely_arguments(system: &System, operation: usize) -> Vec<Vec<Datum>> {
    let (record, terms) = (&system.operations[operation].arguments, &system.terms);
    let numbers = [1, 0, 2, -1, 3].into_iter().chain(generate::constants(system.module.session.program));
    let bits = |ty: Scalar, number: i128| {
        if ty.is_floating() { ops::from_f64(ty, number as f64) } else { ty.truncate(number as u64) }
    };
    let mut tried = Vec::new();
    for number in numbers.take(4 * ARGUMENTS_TRIED) {
        let places = (0..record.variables.len().min(4)).map(Some);
        for only in [None].into_iter().chain(places) {
            let value = |index| if only.is_none_or(|only| only == index) { number } else { 0 };
            let model: Model =
                record.variables.iter().enumerate().map(|(index, &(it, ty))| (it, bits(ty, value(index)))).collect();
            let arguments = record.concrete(&model, terms);
            if tried.len() < ARGUMENTS_TRIED
                && terms.evaluate(record.domain, &model) != 0
                && !tried.contains(&arguments)
            {
                tried.push(arguments);
            }
        }
    }
    tried
}
