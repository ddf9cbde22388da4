//! The statements that make a Java string or change a collection, and on which the failure depends.
//!
//! The solver chooses numbers and nodes, so it cannot name these. They are found by following the flow of data back from
//! the failure, as a dynamic slice does (Korel and Laski, 1988). A string is confirmed if some other passes a replay.

use super::confirm::Confirmer;
use super::dependence::wrong_from;
use super::failing::Failing;
use super::strings::Guesser;
use super::walk::Walk;
use super::words;
use crate::base::words::cut_short;
use faultline_api::{Mcs, Member};
use faultline_exec::{Contents, Event, Location, Machine, Next, Observer, Occurrence, Pointer};
use faultline_ir::{CallForm, ExprKind, Instr, LocalId, Place, SiteId, SiteKind};
use faultline_solver::{Budget, Exhausted};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;

/// A longer run is not traced.
const MAX_STEPS: u64 = 500_000;
/// The suspects nearest to the failure are kept.
const MAX_SUSPECTS: usize = 8;
const MAX_SPELT: usize = 30;

/// One step of the user's code, with the library code that it ran.
struct Step {
    at: Occurrence,
    /// The steps that gave the values which it read.
    sources: Vec<usize>,
    change: Option<Change>,
}

enum Change {
    String { target: String, text: String },
    Collection { name: String },
}

/// What is known of one call of the user's code.
#[derive(Default)]
struct Call {
    /// The step that last wrote each local. The others got their values from the step that made the call.
    locals: FxHashMap<LocalId, usize>,
    made_by: Option<usize>,
}

struct Tracer<'a> {
    source: &'a str,
    steps: Vec<Step>,
    current: Option<usize>,
    /// By depth.
    calls: Vec<Call>,
    cells: FxHashMap<Pointer, usize>,
    /// The collection that the current step calls a method of, for that call's effect alone.
    collection: Option<String>,
    wrong_from: Option<usize>,
    wrong_prints: Vec<usize>,
    last_string: Option<String>,
}

/// `is_known` says whether a line has a suspect already.
pub(super) fn suspects(
    failing: &Failing,
    walk: &Walk,
    confirmer: &mut Confirmer,
    is_known: &dyn Fn(SiteId) -> bool,
    budget: &Budget,
) -> Result<Vec<(Occurrence, Mcs)>, Exhausted> {
    let session = failing.session;
    let has_objects = session.program.has_strings_or_collections();
    if !has_objects || !walk.deviations.is_empty() || failing.goal(walk).is_none() || walk.machine.steps() > MAX_STEPS {
        return Ok(Vec::new());
    }
    budget.spend(walk.machine.steps())?;
    let (steps, calls, cells, wrong_prints, last_string) = Default::default();
    let (source, wrong_from) = (session.places.source, wrong_from(walk));
    let mut tracer =
        Tracer { source, steps, current: None, calls, cells, collection: None, wrong_from, wrong_prints, last_string };
    session.start(failing.case, Some(failing.unwind)).run(&mut tracer);

    let guesser = Guesser::new(failing, walk, tracer.last_string.take());
    let mut pending: VecDeque<_> = tracer.wrong_prints.iter().copied().chain(tracer.current).collect();
    let (mut seen, mut lines, mut found) = (FxHashSet::default(), FxHashSet::default(), Vec::new());
    while let Some(index) = pending.pop_front().filter(|_| found.len() < MAX_SUSPECTS) {
        let step = &tracer.steps[index];
        pending.extend(step.sources.iter().filter(|&&source| seen.insert(source)));
        if let Some(change) = &step.change
            && !failing.is_trusted(step.at.site)
            && !is_known(step.at.site)
            && lines.insert(session.places.line(step.at.site))
        {
            let cure = match change {
                Change::String { text, .. } => {
                    guesser.instead_of(text).find(|it| confirmer.passes_with_string(step.at, it))
                }
                Change::Collection { .. } => None,
            };
            found.push((step.at, describe(failing, step.at, change, cure)));
        }
    }
    Ok(found)
}

fn describe(failing: &Failing, at: Occurrence, change: &Change, cure: Option<&str>) -> Mcs {
    let (session, quoted) = (failing.session, |text: &str| format!("{:?}", cut_short(text.chars(), MAX_SPELT)));
    let (target, was, deed) = match change {
        Change::String { target, text } => (target.clone(), quoted(text), format!("sets {target} to {}", quoted(text))),
        Change::Collection { name } => (name.clone(), "what it then held".to_owned(), format!("changes {name}")),
    };
    let value = cure.map_or_else(|| "another value".to_owned(), quoted);
    let member = Member { at: session.occurrence(at), text: session.places.site_text(at.site), target, was, value };
    let summary = match cure {
        Some(_) => words::correction(&[(session.program.sites[at.site].kind, &member)], "the run would have passed"),
        None => format!(
            "Line {} {deed}, which the failure depends on. The solver chooses no strings or collections, so this is a \
             suspect by dependence alone.",
            member.at.line
        ),
    };
    Mcs { members: vec![member], confirmed: cure.is_some(), by_dependence: true, summary }
}

impl Observer for Tracer<'_> {
    fn observe(&mut self, event: Event, machine: &Machine) {
        if let Event::Step(at) = event {
            return self.begin(at, machine);
        }
        let Some(current) = self.current else { return };
        match event {
            Event::Load(cell) => {
                let sources = &mut self.steps[current].sources;
                let writer = self.cells.get(&cell).copied().filter(|it| *it != current && sources.last() != Some(it));
                sources.extend(writer);
            }
            Event::Store { location, value } => self.stored(current, location, value, machine),
            Event::Enter(_) if !machine.is_in_library() => {
                *self.call(machine) = Call { made_by: Some(current), ..Call::default() };
            }
            Event::Leave { result, .. } => {
                if machine.frame().function.result.is_string() {
                    self.note_string(current, "the result".to_owned(), result.unwrap_or(0), machine);
                }
                if let Some(caller) = self.call(machine).made_by.filter(|_| machine.depth() > 0) {
                    self.steps[caller].sources.push(current);
                    self.current = Some(caller);
                }
            }
            Event::Output { bytes, .. } if self.wrong_from.is_some_and(|start| bytes.end >= start) => {
                self.wrong_prints.push(current);
            }
            _ => {}
        }
    }
}

impl Tracer<'_> {
    fn call(&mut self, machine: &Machine) -> &mut Call {
        if self.calls.len() <= machine.depth() {
            self.calls.resize_with(machine.depth() + 1, Call::default);
        }
        &mut self.calls[machine.depth()]
    }

    fn begin(&mut self, at: Occurrence, machine: &Machine) {
        let (program, index) = (machine.program, self.steps.len());
        let (operands, writes) = match machine.frame().next() {
            Next::Instr(instr) => (instr.operands(), instr.writes()),
            Next::Terminator(terminator) => (terminator.operand().into_iter().collect(), Vec::new()),
        };
        let call = self.call(machine);
        let writer = |expr| match program.exprs[expr].kind {
            ExprKind::Read(Place::Local(local)) => call.locals.get(&local).copied().or(call.made_by),
            _ => None,
        };
        let sources = operands.into_iter().flat_map(|it| program.subexpressions(it)).filter_map(writer).collect();
        for write in writes {
            if let Place::Local(local) = write.place {
                call.locals.insert(local, index);
            }
        }
        self.steps.push(Step { at, sources, change: None });
        self.current = Some(index);
        self.collection = match machine.frame().next() {
            Next::Instr(Instr::Library { routine, arguments, target: None, .. })
                if program.functions[*routine].form == CallForm::Method =>
            {
                arguments.last().and_then(|&it| self.text_of(program.exprs[it].span))
            }
            _ => None,
        };
    }

    fn stored(&mut self, current: usize, location: Location, value: u64, machine: &Machine) {
        if let Location::Cell(cell) = location {
            self.cells.insert(cell, current);
        }
        let program = machine.program;
        if machine.is_in_library() {
            if let Some(name) = self.collection.take() {
                self.steps[current].change = Some(Change::Collection { name });
            }
        } else if let Next::Instr(&Instr::Assign { site, place, value: written }) = machine.frame().next()
            && matches!(program.sites[site].kind, SiteKind::Assignment | SiteKind::Declaration)
            && program.exprs[written].ty == faultline_ir::Scalar::Pointer
        {
            let target = match place {
                Place::Local(local) => Some(machine.frame().function.locals[local].name.clone()),
                Place::Cell(cell) => self.text_of(program.exprs[cell].span),
            };
            self.note_string(current, target.unwrap_or_else(|| "a field".to_owned()), value, machine);
        }
    }

    fn note_string(&mut self, current: usize, target: String, bits: u64, machine: &Machine) {
        if let Some(Contents::Text(text)) = machine.memory().contents(machine.program, bits) {
            self.last_string = Some(text.clone());
            self.steps[current].change = Some(Change::String { target, text });
        }
    }

    /// It is `None` for code that the user did not write.
    fn text_of(&self, span: faultline_ir::Span) -> Option<String> {
        self.source.get(span.range()).filter(|text| !text.is_empty()).map(str::to_owned)
    }
}
