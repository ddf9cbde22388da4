//! Looks for a sequence of calls from a constructor to each edge and each fault.
//!
//! Runs come first, since they are cheap: breadth first on a few likely arguments, then one call over and over, as it
//! takes to fill a buffer. The solver is asked only for what is still missing. For a module with a heap, the same runs
//! find the machine itself.

use super::explore::{MAX_STATES, too_many_states};
use super::history::History;
use super::machine::{Behaviour, Call, Enabled, Machine, Witness};
use super::module::Module;
use super::reached;
use super::record::Record;
use super::replay::{self, REPLAY_STEPS, Start};
use super::system::System;
use super::unrolled::Unrolled;
use crate::base::words::counted;
use crate::services::generate;
use faultline_exec::{Case, Datum, ops};
use faultline_ir::Scalar;
use faultline_solver::{Budget, Model, Terms};
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::RangeInclusive;

const ARGUMENTS_TRIED: usize = 16;
const BREADTH_RUNS: usize = 1500;
const REPEATED_RUNS: usize = 6000;
const SEARCH_STEPS: u64 = 5_000;
/// The longest sequence that the solver looks for. `SOLVING_WORK` is its work for all the sequences together.
const SOLVED_CALLS: usize = 8;
const FEW_CALLS: usize = 3;
const SOLVING_WORK: u64 = 10_000_000;
/// With a heap there are more runs, and longer ones, since nothing else finds edges. The work is that of each phase.
const HEAP_RUNS: usize = 4000;
const HEAP_STEPS: u64 = 20_000;
const HEAP_WORK: u64 = 10_000_000;
/// How many new heaps one action may add to the queue from one heap. Most differ only in the numbers that they hold.
const HEAP_BRANCHES: usize = 3;
/// How often the solver is asked for an action's arguments in one state of Java's. It must follow the library's
/// collections there, and would otherwise use up the work of the whole search.
const QUESTIONS_ABOUT_OBJECTS: usize = 2;

/// A concrete state that a sequence reaches.
struct Reached {
    previous: Option<usize>,
    by: Witness,
    state: Enabled,
    fields: Vec<Datum>,
    calls: usize,
}

struct Search<'s, 'a> {
    module: &'a Module<'a>,
    /// A module with a heap has none.
    system: Option<&'s mut System<'a>>,
    machine: &'s mut Machine,
    budget: Budget,
    most_calls: usize,
    /// The arguments to try, for each operation.
    arguments: Vec<Vec<Vec<Datum>>>,
    reached: Vec<Reached>,
    /// The ends of newly found sequences, as indices into `reached`. `repeat_calls` has yet to continue from them.
    ends: Vec<usize>,
    /// How often the solver has been asked for the arguments of an operation in a state.
    asked: FxHashMap<(Option<Enabled>, usize), usize>,
    missing: usize,
    runs: usize,
}

pub(super) fn find(system: &mut System, machine: &mut Machine, most_calls: usize) {
    let mut search = Search::new(system.module, Some(system), machine, most_calls);
    search.breadth_first(BREADTH_RUNS, usize::MAX);
    search.repeat_calls();
    search.solve();
}

/// Finds the machine of a module with a heap, as far as sequences of calls show it.
pub(super) fn explore(module: &Module, machine: &mut Machine, most_calls: usize) {
    let (session, mut search) = (module.session, Search::new(module, None, machine, most_calls));
    search.budget = session.budget().limit_work(HEAP_WORK);
    search.breadth_first(HEAP_RUNS, HEAP_BRANCHES);
    search.budget = session.budget().limit_work(HEAP_WORK);
    search.repeat_calls();
    let (runs, longest) = (search.runs, search.reached.iter().map(|it| it.calls).max().unwrap_or(0));
    let is_of_c = session.program.semantics().pointers_are_addresses;
    let held = if is_of_c { "pointers or the library's own data" } else { "objects" };
    session.journal.note(format!(
        "The state holds {held}, so the machine comes from runs: {}, in sequences of up to \
         {longest} after a constructor. Every edge is real, but other calls may show more edges, or fail.",
        counted(runs, "call")
    ));
    match session.check_budget() {
        Err(exhausted) => session.journal.ran_out(exhausted, "trying sequences of calls"),
        Ok(()) if machine.states.len() > MAX_STATES => session.journal.cut(too_many_states()),
        Ok(()) => machine.is_whole = true,
    }
}

impl<'s, 'a> Search<'s, 'a> {
    fn new(
        module: &'a Module<'a>,
        system: Option<&'s mut System<'a>>,
        machine: &'s mut Machine,
        most_calls: usize,
    ) -> Self {
        let arguments = (0..module.operations.len()).map(|operation| likely_arguments(module, operation)).collect();
        let (budget, missing) = (module.session.budget().share(1, 2), machine.unreached().count());
        let (reached, ends, asked) = Default::default();
        Self { module, system, machine, budget, most_calls, arguments, reached, ends, asked, missing, runs: 0 }
    }

    fn goes_on(&self, most_runs: usize) -> bool {
        let wants_more = if self.module.has_heap { self.machine.states.len() <= MAX_STATES } else { self.missing > 0 };
        wants_more && self.runs < most_runs && self.budget.check().is_ok()
    }

    fn breadth_first(&mut self, most_runs: usize, most_branches: usize) {
        let (mut seen, mut queue) = (FxHashSet::default(), std::collections::VecDeque::from([None]));
        while let Some(at) = queue.pop_front()
            && self.goes_on(most_runs)
        {
            let (mut branches, calls) = (vec![0; self.arguments.len()], self.calls_at(at));
            // Getting to a state means making all its calls again, which a dead end is spared.
            if calls.is_empty() {
                continue;
            }
            self.start_at(at, SEARCH_STEPS, |search, start| {
                for call in calls {
                    let operation = call.operation;
                    if let Some(next) = search.step_from(at, start, call)
                        && (branches[operation] < most_branches || search.ends.last() == Some(&next))
                        && seen.insert(search.reached[next].fields.clone())
                    {
                        branches[operation] += 1;
                        queue.push_back(Some(next));
                    }
                }
            });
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
            if let Some(at) = self.reached.iter().position(|it| it.state == state).filter(|_| self.missing > 0)
                && let Some(system) = &mut self.system
            {
                let mut onwards = Unrolled::starting_in(system, &self.reached[at].fields);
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
                let Some(system) = &mut self.system else { return };
                let Ok(sequence) = unrolled.sequence(system, behaviour, calls, budget) else { return };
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

    fn calls_at(&mut self, at: Option<usize>) -> Vec<Call> {
        let operations: Vec<_> = match at {
            Some(at) => self.reached[at].state.actions().collect(),
            None => self.module.constructors().collect(),
        };
        let mut calls = Vec::new();
        for operation in operations {
            let mut tried = self.arguments[operation].clone();
            if self.module.has_heap && self.may_ask(at, operation) {
                let telling = reached::telling_arguments(self.module, &self.history(at), operation);
                tried.extend(telling.into_iter().filter(|it| !self.arguments[operation].contains(it)));
            }
            let case = |arguments| Case { arguments, ..Case::default() };
            calls.extend(tried.into_iter().map(|it| Call { operation, case: case(it), earlier: History::default() }));
        }
        calls
    }

    fn may_ask(&mut self, at: Option<usize>, operation: usize) -> bool {
        let asked = self.asked.entry((at.map(|at| self.reached[at].state), operation)).or_default();
        *asked += 1;
        *asked <= QUESTIONS_ABOUT_OBJECTS || self.module.session.program.semantics().pointers_are_addresses
    }

    fn history(&self, at: Option<usize>) -> History {
        at.map(|at| self.reached[at].by.call.history()).unwrap_or_default()
    }

    /// Does `work` from the end of a sequence. Without a heap, each call is given the fields, so none is made again.
    fn start_at<T>(&mut self, at: Option<usize>, steps: u64, work: impl FnOnce(&mut Self, &Start) -> T) -> T {
        let (earlier, steps) =
            if self.module.has_heap { (self.history(at), HEAP_STEPS) } else { (History::default(), steps) };
        Start::after(self.module, &earlier, steps, |start| work(self, start))
    }

    fn step(&mut self, at: Option<usize>, call: Call, steps: u64) -> Option<usize> {
        self.start_at(at, steps, |search, start| search.step_from(at, start, call))
    }

    /// Makes a call after the sequence that ends `at`, and keeps the longer sequence if it is the first to show that
    /// call's behaviour. Returns the index of the state that is reached, if the call returns.
    fn step_from(&mut self, at: Option<usize>, start: &Start, mut call: Call) -> Option<usize> {
        let previous = at.map(|at| &self.reached[at]);
        let calls = previous.map_or(0, |previous| previous.calls + 1);
        if calls > self.most_calls {
            return None;
        }
        call.case.globals = previous.map(|it| self.module.globals(it.fields.clone())).unwrap_or_default();
        self.runs += 1;
        let (module, from) = (self.module, previous.map(|previous| previous.state));
        let (by, fields) = if let Some(system) = &mut self.system {
            replay::observe(start, (from, call), |_, after| system.classify(after, module.session.budget()))?
        } else {
            call.earlier = self.history(at);
            let history = call.history();
            replay::observe(start, (from, call), |it, _| reached::enabled(module, &history, it, &self.arguments))?
        };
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
fn likely_arguments(module: &Module, operation: usize) -> Vec<Vec<Datum>> {
    let terms = &mut Terms::new();
    let record = Record::arguments(module, operation, terms);
    let numbers = [1, 0, 2, -1, 3].into_iter().chain(generate::constants(module.session.program));
    let bits = |ty: Scalar, number: i128| {
        if ty.is_floating() { ops::from_f64(ty, number as f64) } else { ty.truncate(number as u64) }
    };
    let mut tried = Vec::new();
    for number in numbers.take(4 * ARGUMENTS_TRIED) {
        let places = (0..record.variables.len().min(4)).map(Some);
        for only in [None].into_iter().chain(places) {
            let value = |index: usize| {
                let number = if only.is_none_or(|only| only == index) { number } else { 0 };
                let is_letter = record.letters.contains(&record.variables[index].0);
                if is_letter { i128::from(b'a') + (number - 1).max(0) % 26 } else { number }
            };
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
