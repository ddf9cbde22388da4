//! A path's constraints as people read them: `k₁ = k₀ + 2`.

use super::failing::Failing;
use super::walk::Walk;
use crate::base::trial::values;
use faultline_api::Constraint;
use faultline_encode::path::Assignment;
use faultline_exec::{Crash, Failure, Fault, Nesting, Next, Occurrence, Outcome, ThreadId};
use faultline_ir::notation::Notation;
use faultline_ir::{Conversion, ExprKind, FunctionKind, Instr, PrintPiece, Terminator};

/// A constraint whose occurrence has not been turned into lines and columns yet. That is put off since most of a long
/// list is never shown.
pub(super) struct Line {
    at: Option<Occurrence>,
    text: String,
    pub(super) selector: Option<usize>,
}

impl Line {
    pub(super) fn constraint(&self, failing: &Failing) -> Constraint {
        Constraint {
            at: self.at.map(|at| failing.session.occurrence(at)),
            text: self.text.clone(),
            selector: self.selector,
        }
    }
}

struct Lister<'a> {
    failing: &'a Failing<'a>,
    soft: &'a [Assignment],
    listed_soft: usize,
    notation: Notation<'a>,
    lines: Vec<Line>,
}

/// Lists a path's constraints: the input, then the assignments in the order of the run, with the conditions or the
/// check that are hard.
pub(super) fn list(failing: &Failing, walk: &Walk, soft: &[Assignment]) -> Vec<Line> {
    let session = failing.session;
    let mut lister =
        Lister { failing, soft, listed_soft: 0, notation: Notation::new(session.program), lines: Vec::new() };
    let mut machine = session.start(failing.case, Some(failing.unwind));
    for deviation in &walk.deviations {
        machine.deviate(deviation.at);
    }
    while machine.thread_id() == ThreadId::MAIN
        && (walk.deviations.is_empty() || !machine.pending_deviations().is_empty())
    {
        let (next, context, function) = (machine.frame().next(), machine.frame().context, machine.frame().function);
        lister.before(walk, next, |site| Occurrence { site, context });
        let (depth, mut outcome) = (machine.depth(), machine.step(&mut ()));
        if let Next::Instr(Instr::Library { .. }) = next {
            while outcome.is_none() && machine.depth() > depth {
                outcome = machine.step(&mut ());
            }
        }
        match next {
            Next::Instr(instr) if outcome.is_none_or(|_| machine.frame().context != context) => {
                lister.notation.pass(instr)
            }
            Next::Instr(_) => {}
            Next::Terminator(Terminator::Return { .. }) if function.kind == FunctionKind::Initialiser => lister.input(),
            Next::Terminator(terminator) => lister.notation.pass_end(terminator),
        }
        match outcome {
            Some(Outcome::Failed(failure)) => {
                lister.failed_check(failure, next, machine.frame().function);
                break;
            }
            Some(_) => break,
            None if matches!(next, Next::Terminator(Terminator::Return { .. }))
                && function.kind != FunctionKind::Initialiser =>
            {
                lister.notation.leave()
            }
            None => {}
        }
    }
    // The notation follows one thread, so what is left is quoted from the source.
    for assignment in &soft[lister.listed_soft..] {
        lister.assignment(assignment.at, None);
    }
    lister.lines
}

impl Lister<'_> {
    fn hard(&mut self, at: Option<Occurrence>, text: String) {
        self.lines.push(Line { at, text, selector: None });
    }

    fn input(&mut self) {
        let (session, function) = (self.failing.session, self.failing.session.function());
        self.notation.start(session.entry);
        let case = self.failing.case;
        for (index, (&parameter, datum)) in function.parameters.iter().zip(&case.arguments).enumerate() {
            let value = match case.aliases.get(&index) {
                Some(&target) => self.notation.variable(function.parameters[target]),
                None => values::shown(datum, &function.locals[parameter].ty, session.program.semantics()),
            };
            self.hard(None, format!("{} = {value}", self.notation.variable(parameter)));
        }
    }

    /// Lists an assignment if it is the next soft one, or is trusted.
    fn assignment(&mut self, at: Occurrence, text: Option<String>) {
        let places = &self.failing.session.places;
        let text = || text.unwrap_or_else(|| places.site_text(at.site));
        if self.soft.get(self.listed_soft).is_some_and(|next| next.at == at) {
            self.listed_soft += 1;
            self.lines.push(Line { at: Some(at), text: text(), selector: Some(self.listed_soft) });
        } else if self.failing.options.trust.contains(&places.line(at.site)) {
            self.hard(Some(at), text());
        }
    }

    /// Lists, in the words of the source, what a call of the library assigns, and what it has the user's code assign.
    fn assignments_within(&mut self, call: Occurrence) {
        let contexts = &self.failing.session.interpreter.contexts;
        let is_called_back = |context| {
            let depth = contexts.path(call.context).len();
            let path = contexts.path(context);
            path.starts_with(&contexts.path(call.context))
                && matches!(path.get(depth), Some(&Nesting::Callback { site, .. }) if site == call.site)
        };
        while let Some(next) =
            self.soft.get(self.listed_soft).filter(|it| it.at == call || is_called_back(it.at.context))
        {
            self.assignment(next.at, None);
        }
    }

    fn before(&mut self, walk: &Walk, next: Next, here: impl Fn(faultline_ir::SiteId) -> Occurrence) {
        match next {
            Next::Instr(
                instr @ (Instr::Assign { site, .. } | Instr::Fill { site, .. } | Instr::NewArray { site, .. }),
            ) => {
                self.assignment(here(*site), self.notation.instruction(instr));
            }
            Next::Instr(Instr::Library { site, .. } | Instr::PrintTo { site, .. } | Instr::Allocate { site, .. }) => {
                self.assignments_within(here(*site));
            }
            Next::Instr(Instr::Print { site, pieces, .. }) if self.failing.case.expected.stdout.is_some() => {
                for piece in pieces {
                    if let PrintPiece::Value { value, format } = *piece
                        && format.conversion != Conversion::String
                    {
                        self.assignment(here(*site), Some(format!("print {}", self.notation.expression(value))));
                    }
                }
            }
            Next::Instr(Instr::Call { callee, arguments, .. }) => {
                for (position, argument) in arguments.iter().enumerate() {
                    self.assignment(here(argument.site), self.notation.argument(*callee, position, argument.value));
                }
            }
            Next::Terminator(terminator @ Terminator::Return { site, value: Some(_) }) => {
                self.assignment(here(*site), self.notation.terminator(terminator));
            }
            Next::Terminator(&Terminator::Branch { site, condition, .. }) => {
                if let Some(deviation) = walk.deviations.iter().find(|deviation| deviation.at == here(site)) {
                    let text = self.notation.expression(condition);
                    self.hard(Some(deviation.at), if deviation.from { format!("¬({text})") } else { text });
                }
            }
            _ => {}
        }
    }

    fn failed_check(&mut self, failure: Failure, step: Next, function: &faultline_ir::Function) {
        let (session, expected) = (self.failing.session, &self.failing.case.expected);
        let written = |expr| self.notation.expression(expr);
        let clauses = |clauses: &[faultline_ir::Clause]| {
            clauses.iter().map(|clause| written(clause.condition)).collect::<Vec<_>>()
        };
        let texts = match (failure.fault, step) {
            (_, Next::Instr(Instr::Library { site, .. })) => {
                vec![format!("{} succeeds", session.places.site_text(*site))]
            }
            (Fault::Postcondition, _) => clauses(&Vec::from_iter(
                session.program.postconditions(function, std::ptr::eq(function, session.function())).copied(),
            )),
            (Fault::Precondition, _) => clauses(&function.requires),
            (Fault::Assertion, Next::Instr(&Instr::Check { condition, .. })) => vec![written(condition)],
            (Fault::WrongResult, _) => {
                let function = session.function();
                let wanted = expected
                    .result
                    .iter()
                    .map(|datum| values::shown(datum, &function.result, session.program.semantics()));
                let arguments = expected.arguments.iter().map(|(position, datum)| {
                    let parameter = &function.locals[function.parameters[*position]];
                    format!("{} = {}", parameter.name, values::shown(datum, &parameter.ty, session.program.semantics()))
                });
                wanted.map(|wanted| format!("result = {wanted}")).chain(arguments).collect()
            }
            (Fault::WrongOutput, _) => vec!["the output is the expected one".to_owned()],
            (Fault::Crash(crash, Some(culprit)), _) => vec![match (crash, &session.program.exprs[culprit].kind) {
                (Crash::DivisionByZero, &ExprKind::Binary(_, _, divisor)) => format!("{} ≠ 0", written(divisor)),
                (Crash::BadIndex { length, .. }, &ExprKind::Offset { index, .. }) => {
                    format!("0 ≤ {} < {length}", written(index))
                }
                _ => format!("{} is valid", written(culprit)),
            }],
            _ => vec!["false".to_owned()],
        };
        for text in texts {
            self.hard(Some(failure.at), text);
        }
    }
}
