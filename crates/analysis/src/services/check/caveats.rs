//! What a search that found no failure leaves open.

use super::search::{NoFailure, Proof};
use super::{establishment, fields, platform, shown};
use crate::base::order::Order;
use crate::base::session::Session;
use crate::base::trial::Trial;
use crate::base::words::listed;
use crate::services::generate::Shapes;
use crate::services::specification::{has_specification, no_specification, unchecked};
use faultline_api::{Caveat, CaveatKind};
use faultline_exec::{Case, Event, Machine};
use faultline_ir::{BinaryOp, ExprKind, FuncId, Function, Instr, Loop, Program, Scalar, SiteKind, Span, UnaryOp};
use std::collections::BTreeSet;

const MAX_QUOTED: usize = 60;

/// What any search of this entry assumes of its inputs, whatever it looks for.
fn assumptions(session: &Session) -> Vec<Caveat> {
    let mut caveats = Shapes::of(session).assumptions(session);
    caveats.extend(fields::caveat(session).map(|text| Caveat::new(CaveatKind::FirstCall, text)));
    let only_tests = || Caveat::new(CaveatKind::Bound, "Only the runs of the JUnit tests were considered.");
    caveats.extend(session.runs_unit_tests().then(only_tests));
    caveats.extend(platform::caveats(session));
    caveats.extend(establishment::caveats(session));
    caveats
}

/// The lines on which the spans start, in increasing order and without repeats.
fn line_numbers(session: &Session, spans: impl Iterator<Item = Span>) -> Vec<String> {
    let lines: BTreeSet<_> = spans.map(|span| session.places.range(span).line).collect();
    lines.iter().map(u32::to_string).collect()
}

fn inexact(session: &Session, spans: impl Iterator<Item = Span>) -> Option<Caveat> {
    let lines = line_numbers(session, spans);
    let place = format!("{} {}", if lines.len() == 1 { "line" } else { "lines" }, listed(&lines, "and"));
    let text = format!(
        "Runs are left out in which the contract's arithmetic on {place} needs more than 64 bits, or than its type has."
    );
    (!lines.is_empty()).then(|| Caveat::new(CaveatKind::Inexact, text))
}

fn has_loop_without_variant(program: &Program, function: &Function) -> bool {
    // A loop's variant is checked at the very end of the block that goes round again. The check of a recursive call's
    // measure has the same kind, but its call comes after it, so only the block's last checks are looked at.
    let checks_variant = |looped: &Loop| {
        let mut last_checks =
            function.blocks[looped.last].instrs.iter().rev().take_while(|it| matches!(it, Instr::Check { .. }));
        last_checks.any(|instr| program.sites[instr.site()].kind == SiteKind::Variant)
    };
    !function.loops.values().all(checks_variant)
}

fn has_signed_arithmetic(program: &Program) -> bool {
    program.exprs.values().any(|expr| {
        matches!(expr.ty, Scalar::Int { signed: true, .. })
            && match expr.kind {
                // A negative number is written as the negation of a literal, which cannot overflow and so does not
                // count.
                ExprKind::Unary(UnaryOp::Negate, operand) => {
                    !matches!(program.exprs[operand].kind, ExprKind::Constant(bits) if expr.ty.integer(bits) >= 0)
                }
                ExprKind::Unary(op, _) => op != UnaryOp::Not,
                ExprKind::Binary(op, ..) => {
                    use BinaryOp::{And, Max, Min, Or, ShiftRight, ShiftRightZeros, Xor};
                    !matches!(op, And | Or | Xor | ShiftRight | ShiftRightZeros | Min | Max)
                }
                _ => false,
            }
    })
}

fn overflow() -> Caveat {
    Caveat::new(CaveatKind::Overflow, "Runs with a signed overflow are left out. Allow wrap-around to include them.")
}

/// The first of the user's own expressions that overflows on a run.
fn first_overflow(session: &Session, case: &Case) -> Option<Span> {
    let (program, mut machine, mut first) = (session.program, session.start(case, None), None);
    machine.run_quickly(&mut |event, machine: &Machine| {
        if let (Event::Overflow(expr), None, false) = (event, first, machine.is_in_library()) {
            first = Some(program.exprs[expr].span).filter(|&span| program.is_own(span));
        }
    });
    session.charge(machine.steps());
    first
}

fn well_formed_input() -> Caveat {
    Caveat::new(CaveatKind::WellFormedInput, "Only well-formed standard input was considered.")
}

/// Whether a span is part of a postcondition, and of none that a `reachable` function has.
fn is_never_checked(program: &Program, reachable: &[FuncId], span: Span) -> bool {
    let ensures = |function: &Function| function.ensures.iter().any(|it| program.sites[it.site].span.contains(span));
    program.functions.values().any(ensures) && !reachable.iter().any(|&id| ensures(&program.functions[id]))
}

/// The caveats for a technique that asks the solver its own questions about the entry's runs. The gravest comes first.
pub(crate) fn of_any_proof(session: &Session) -> Vec<Caveat> {
    let (program, mut caveats) = (session.program, [unchecked(session), assumptions(session)].concat());
    let reads = |&id: &FuncId| program.functions[id].instrs().any(Instr::reads_stdin);
    let reachable = program.reachable_from(session.entry);
    caveats.extend(reachable.iter().any(reads).then(well_formed_input));
    let checked = program.inexact.iter().copied().filter(|&span| !is_never_checked(program, &reachable, span));
    caveats.extend(inexact(session, checked));
    caveats.extend((!session.request.wrap_around).then(overflow));
    caveats.order_by_key(|caveat| caveat.kind);
    caveats
}

impl NoFailure {
    /// Lists what this search leaves open. `claims` is false if the search came to no verdict. Then the caveats that
    /// would only narrow a verdict are left out.
    pub(super) fn caveats(&self, session: &Session, claims: bool) -> Vec<Caveat> {
        let mut caveats = unchecked(session);
        if claims && !self.is_possible {
            caveats.push(Caveat::new(CaveatKind::ImpossiblePrecondition, self.why_impossible()));
            // The assumptions are listed too, since one of them, such as a first call, may be what rules out every
            // input.
            caveats.extend(assumptions(session));
            return caveats;
        }
        caveats.extend((!has_specification(session)).then(no_specification));
        caveats.extend(self.failure_by_overflow(session));
        if !claims {
            return caveats;
        }
        let has_loop = |&id: &FuncId| has_loop_without_variant(session.program, &session.program.functions[id]);
        let skips_loops =
            self.proof == Some(Proof::Induction) && session.program.reachable_from(session.entry).iter().any(has_loop);
        if skips_loops {
            caveats.push(Caveat::new(CaveatKind::Termination, "Induction does not show that every loop ends."));
        }
        // Induction covers runs that the bounded search never saw, and assumes that they do not overflow.
        let may_overflow = self.leaves_out_overflow
            || (self.proof == Some(Proof::Induction)
                && !session.request.wrap_around
                && has_signed_arithmetic(session.program));
        caveats.extend((may_overflow && self.overflow_input.is_none()).then(overflow));
        if self.proof.is_none() {
            caveats.push(Caveat::new(CaveatKind::Bound, format!("Only runs {} were searched.", self.depth.limits())));
            caveats.extend(self.vacuity(session).map(|text| Caveat::new(CaveatKind::Vacuous, text)));
        }
        caveats.extend(self.unreached(session).map(|text| Caveat::new(CaveatKind::Unreached, text)));
        caveats.extend(self.reads_unwritten.as_ref().map(|_| {
            Caveat::new(
                CaveatKind::Heap,
                "A run reads a part of a block that nothing has written, so a real run may fail.",
            )
        }));
        caveats.extend(self.reads_stdin.then(well_formed_input));
        caveats.extend(inexact(session, self.inexact.iter().map(|&site| session.program.sites[site].span)));
        caveats.extend(assumptions(session));
        caveats
    }

    fn why_impossible(&self) -> String {
        match self.proof {
            Some(Proof::Unfolding | Proof::Exhaustion { .. }) if !self.may_be_possible => {
                "No input meets the precondition and the assumptions, so none can fail.".to_owned()
            }
            _ => "No input that was tried meets the precondition and the assumptions.".to_owned(),
        }
    }

    fn failure_by_overflow(&self, session: &Session) -> Option<Caveat> {
        let Trial { input, case, .. } = session.trial_of(String::new(), self.overflow_input.clone()?);
        let mut text = match input.0.is_empty() {
            true => "Its run fails, but only after a signed overflow, and such runs are left out.".to_owned(),
            false => format!("Runs that overflow are left out, and one of them fails: {}.", shown(&input)),
        };
        if let Some(code) = first_overflow(session, &case) {
            let (written, line) = (code.text(session.places.source), session.places.range(code).line);
            // Code on several lines may have comments within it.
            let is_quotable = written.len() <= MAX_QUOTED && !written.contains(['\r', '\n']);
            let quote = if is_quotable { format!(" at `{written}`") } else { String::new() };
            text += &format!(" It overflows{quote} on line {line}.");
        }
        Some(Caveat::new(CaveatKind::FailsByOverflow, text))
    }

    /// Says why no run was checked against its whole specification, in the cases where a higher bound would not help.
    pub(super) fn unreached(&self, session: &Session) -> Option<String> {
        if self.proof.is_none() && !self.reaches_the_end {
            None
        } else if !self.inexact.is_empty() && !self.reaches_the_end {
            Some("Every run that the solver followed is left out before its end.".to_owned())
        } else {
            let name = session.exact_entry();
            self.may_never_return
                .then(|| format!("No run that was searched returns from `{name}`, so none reaches its postcondition."))
        }
    }

    fn vacuity(&self, session: &Session) -> Option<String> {
        let lines = line_numbers(session, self.untested.iter().map(|&clause| session.program.sites[clause].span));
        if !self.reaches_the_end {
            return Some("No run ends within the bound, so only the start of each was checked.".to_owned());
        }
        let text = format!("No run within the bound meets the premise of the clause on line {}.", listed(&lines, "or"));
        (!lines.is_empty()).then_some(text)
    }
}
