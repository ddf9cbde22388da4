//! What a run did that is suspect, though it is no failure.

use crate::base::session::Session;
use faultline_api::{Field, Problem, Severity};
use faultline_exec::{Event, Fault, Leak, Location, Machine, Next, Object, Observer, Outcome};
use faultline_ir::{ExprId, ExprKind, Instr, Place, Scalar, SiteId, Span, Type};
use std::collections::BTreeSet;

#[derive(Default)]
pub(crate) struct Warnings {
    overflows: BTreeSet<Span>,
    uninitialised: BTreeSet<ExprId>,
    /// The strings that end at a cell which was never written.
    unended: BTreeSet<ExprId>,
    /// The calls of library functions that read what was never written.
    unset_in_library: BTreeSet<SiteId>,
    leaks: Vec<Leak>,
}

impl Observer for Warnings {
    fn observe(&mut self, event: Event, machine: &Machine) {
        if matches!(event, Event::Overflow(_) | Event::Uninitialised { .. }) {
            self.note(event, machine);
        }
    }
}

impl Warnings {
    /// Few events get here, and kept apart it costs the others nothing.
    #[cold]
    fn note(&mut self, event: Event, machine: &Machine) {
        let call = || machine.at().filter(|_| machine.is_in_library()).map(|at| at.site);
        match event {
            Event::Overflow(expr) => {
                let span = call().map_or(machine.program.exprs[expr].span, |call| machine.program.sites[call].span);
                self.overflows.extend(Some(span).filter(|&span| machine.program.is_own(span)));
            }
            Event::Uninitialised { expr, location }
                if !machine.is_in_library() && is_string_end(machine, expr, location) =>
            {
                self.unended.insert(expr);
            }
            Event::Uninitialised { expr, .. } if !machine.is_in_library() => _ = self.uninitialised.insert(expr),
            Event::Uninitialised { expr, .. } if !only_copies(machine, expr) => self.unset_in_library.extend(call()),
            _ => {}
        }
    }
}

/// Whether `expr` is a pointer to a string, and was not itself read from the place that has no value.
fn is_string_end(machine: &Machine, expr: ExprId, place: Location) -> bool {
    let Location::Cell(cell) = place else { return false };
    let holds_pointer = |object: &Object| matches!(object.ty.cell(cell.offset as u32), Type::Pointer(_));
    machine.program.exprs[expr].ty == Scalar::Pointer
        && !machine.memory().object(cell.object).is_some_and(holds_pointer)
}

/// Whether the next step just stores what it reads. `memcpy` and `qsort` may well move cells that hold nothing yet.
fn only_copies(machine: &Machine, read: ExprId) -> bool {
    let Next::Instr(instr @ (Instr::Assign { .. } | Instr::Hold { .. })) = machine.frame().next() else { return false };
    instr.writes().into_iter().any(|write| write.value() == Some(read))
}

impl Warnings {
    /// Notes what a run leaves behind. One that was stopped has had no chance to free its blocks.
    pub(crate) fn at_end(&mut self, ended: &Machine) {
        let fault = ended.outcome().and_then(Outcome::failure).map(|failure| failure.fault);
        if ended.outcome() == Some(Outcome::Passed) || matches!(fault, Some(Fault::WrongResult | Fault::WrongOutput)) {
            self.leaks = ended.leaks();
        }
    }

    pub(crate) fn problems(&self, session: &Session) -> Vec<Problem> {
        let program = session.program;
        let warning = |span: Span, what: &str, help: &str| {
            let subject = if program.is_own(span) { session.places.quote(span) } else { "main".to_owned() };
            let problem = Problem::error(Field::Source, format!("`{subject}` {what}"));
            Problem { severity: Severity::Warning, ..problem.at(session.places.range(span)).with_help(help) }
        };
        let overflows = self.overflows.iter().map(|&span| {
            warning(span, "overflows, and wraps around.", "Use a wider type, or rule such inputs out with `requires`.")
        });
        let reads = self.uninitialised.iter().map(|&expr| {
            let pointer = if let ExprKind::Read(Place::Cell(it)) = program.exprs[expr].kind { Some(it) } else { None };
            let help = match pointer.map(|pointer| &program.exprs[pointer].kind) {
                Some(ExprKind::Offset { .. }) => {
                    "Nothing was stored in that cell. Does the index go past the cells that were filled?"
                }
                Some(ExprKind::Field { .. }) => {
                    "Give every field a value where the struct is made. `malloc` clears nothing."
                }
                _ => "Give it a value where it is declared.",
            };
            warning(program.exprs[expr].span, "is read before it has a value, and counts as 0 here.", help)
        });
        let strings = self.unended.iter().map(|&text| {
            let what = "has no `'\\0'` at its end. It ends here at the first cell that has no value.";
            warning(program.exprs[text].span, what, "Store `'\\0'` after its last character.")
        });
        let calls = self.unset_in_library.iter().map(|&call| {
            let what = "reads something that has no value yet, which counts as 0 here.";
            warning(program.sites[call].span, what, "If it is a string, does it end with `'\\0'`?")
        });
        let leaks = self.leaks.iter().map(|leak| {
            let help = "Call `free` on each block before the last pointer to it is lost.";
            warning(program.sites[leak.made].span, "makes memory that is never freed.", help)
        });
        overflows.chain(reads).chain(strings).chain(calls).chain(leaks).collect()
    }
}
